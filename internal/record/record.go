// Package record owns records: one for each day on which a person did a hobby.
package record

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// MaxNote is the length of the longest note, in characters.
const MaxNote = 10_000

// Earliest is the first day that can be recorded.
var Earliest = day.New(1970, 1, 1)

// Sticker is the face that a record wears.
type Sticker string

// Stickers lists the faces. The first is the default.
var Stickers = []Sticker{"happy", "joyful", "calm", "tough"}

// WithPhotos is a record as its owner's form shows it.
type WithPhotos struct {
	Record
	Photos []photo.Photo
}

// Admitted is a record that the visibility rule has just let a viewer see.
type Admitted struct {
	ID     int64
	Digest int64 // the record's Digest at that moment
}

// Service manages records.
type Service struct {
	db            *postgres.Pool
	hobbies       *hobby.Service
	photos        *photo.Service
	notifications *notification.Service
	events        *event.Bus
	now           day.Clock
}

// New returns the service.
func New(db *postgres.Pool, hobbies *hobby.Service, photos *photo.Service, notifications *notification.Service, events *event.Bus, now day.Clock) *Service {
	s := &Service{db: db, hobbies: hobbies, photos: photos, notifications: notifications, events: events, now: now}
	events.HobbyEdit.Subscribe(s.onHobbyEdit)
	events.HobbyDelete.Subscribe(s.onHobbyDelete)
	return s
}

// On returns the viewer's record of a hobby on a day.
func (s *Service) On(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date) (_ WithPhotos, err error) {
	defer fault.Wrap(&err, "read a day's record")
	return selectDay(ctx, s.db, viewer.ID, hobbyID, d)
}

// AllOn returns the viewer's records of a day, by hobby.
func (s *Service) AllOn(ctx context.Context, viewer account.Viewer, d day.Date) (_ map[int64]Record, err error) {
	defer fault.Wrap(&err, "read a day's records")
	records, err := selectAllOn(ctx, s.db.Batched(), viewer.ID, d)
	byHobby := make(map[int64]Record, len(records))
	for _, r := range records {
		byHobby[r.HobbyID] = r
	}
	return byHobby, err
}

// Activity returns the activity of a record that the viewer may see. A record that has none is not found.
func (s *Service) Activity(ctx context.Context, viewer account.Viewer, id int64) (_ string, err error) {
	defer fault.Wrap(&err, "read a record's activity")
	return selectActivity(ctx, s.db, viewer.ID, id)
}

// CopyActivity adds a record's Activity to one of the viewer's hobbies.
func (s *Service) CopyActivity(ctx context.Context, viewer account.Viewer, id, hobbyID int64) (err error) {
	defer fault.Wrap(&err, "copy an activity")
	activity, err := s.Activity(ctx, viewer, id)
	if err != nil {
		return err
	}
	return s.hobbies.AddActivity(ctx, viewer, hobbyID, activity)
}
