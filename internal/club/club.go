// Package club owns clubs: who is in them, and the ways in and out. A record's shares with clubs are package record's.
//
// Every change to a club holds its row first, so its limits hold and it always has an organiser.
package club

import (
	"cmp"
	"context"
	"log/slog"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/cache"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// Limits.
const (
	MaxName        = 60
	MaxDescription = 1000
	MaxNotice      = 1000
	MaxMembers     = 2000
	MaxPerPerson   = 100 // clubs that one person is in
)

// Joining is how people get into a club, apart from its link, which always works.
type Joining string

// The ways. With either of the last two a club is listed.
const (
	ByInvitation Joining = "invitation"
	OnRequest    Joining = "request"
	Open         Joining = "open"
)

// Joinings lists them. The first is the default.
var Joinings = []Joining{ByInvitation, OnRequest, Open}

// About is what a club shows to anyone who may see it at all.
type About struct {
	ID          int64
	Name        string
	Description string
	Picture     string // changes with the picture; empty if there is none
	Joining     Joining
	Members     int // of those whom the viewer may see
}

// Club is a club as one viewer sees it.
type Club struct {
	About
	Standing
	Notice string // only for its members, as is Days
	Days   int    // that its members have recorded in it, added up
}

// Standing is how a person stands with a club.
type Standing struct {
	Member, Organiser, Muted bool
	Asked                    bool // to join
	Removed, Banned          bool
	Unseen                   bool // by every organiser, because of blocks, and so kept out. Saying why would tell them who organises.
}

// Parts is what a change to a club reaches.
type Parts struct {
	Hobbies       *hobby.Service
	Records       *record.Service
	Photos        *photo.Service
	Notifications *notification.Service
}

// Service manages clubs.
type Service struct {
	db      *postgres.Pool
	parts   Parts
	events  *event.Bus
	now     day.Clock
	log     *slog.Logger
	found   *cache.Cache[listing, []About]
	written chan struct{} // has a value once a record has been
}

// New returns the service.
func New(db *postgres.Pool, parts Parts, events *event.Bus, now day.Clock, log *slog.Logger) *Service {
	s := &Service{db: db, parts: parts, events: events, now: now, log: log, found: cache.New[listing, []About](now), written: make(chan struct{}, 1)}
	events.Records.Subscribe(s.onRecords)
	events.Status.Subscribe(s.onStatus)
	events.SignUp.Subscribe(s.onSignUp)
	return s
}

// Get returns a club that the viewer is in, or that is listed. It catches up first, for whatever else of the club is read next.
func (s *Service) Get(ctx context.Context, viewer account.Viewer, id int64) (_ Club, err error) {
	defer fault.Wrap(&err, "read a club")
	if err := s.CatchUp(ctx, viewer); err != nil {
		return Club{}, err
	}
	c, err := selectClub(ctx, s.db, viewer.ID, id)
	if !fault.Is(err, fault.NotFound) {
		return c, err
	}
	if closed, err := selectAnyClub(ctx, s.db, viewer.ID, id); err != nil || !closed.Member {
		return Club{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return Club{}, &fault.Error{Kind: fault.NotFound, Message: "club.closed_hint"}
}

// AsMember returns a club that the viewer is in.
func (s *Service) AsMember(ctx context.Context, viewer account.Viewer, id int64) (Club, error) {
	c, err := s.Get(ctx, viewer, id)
	return only(c, c.Member, err)
}

// AsOrganiser returns a club that the viewer organises.
func (s *Service) AsOrganiser(ctx context.Context, viewer account.Viewer, id int64) (Club, error) {
	c, err := s.Get(ctx, viewer, id)
	return only(c, c.Organiser, err)
}

func only(c Club, admitted bool, err error) (Club, error) {
	if err != nil || !admitted {
		return Club{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return c, nil
}

// Organise runs a change to a club that the viewer organises.
func (s *Service) Organise(ctx context.Context, viewer account.Viewer, id int64, change func(*postgres.Tx, Club) error) error {
	return s.change(ctx, viewer, id, func(tx *postgres.Tx, c Club) error {
		if !c.Organiser {
			return fault.ErrNotFound
		}
		return change(tx, c)
	})
}

// change runs a change to a club that the viewer may see.
func (s *Service) change(ctx context.Context, viewer account.Viewer, id int64, change func(*postgres.Tx, Club) error) error {
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if err := hold(ctx, tx, id); err != nil {
			return err
		}
		c, err := selectClub(ctx, tx, viewer.ID, id)
		if err != nil {
			return err
		}
		if err := s.index(ctx, tx, id); err != nil { // What was shared before the change counts as things were.
			return err
		}
		return change(tx, c)
	})
}

// Changed says that a write has changed what all of a club's members see.
func (s *Service) Changed(ctx context.Context, tx *postgres.Tx, id int64) error {
	members, err := selectMemberIDs(ctx, tx, id)
	if err != nil {
		return err
	}
	return s.events.Clubs.Publish(ctx, tx, members)
}

// Picture opens the picture of a club that the viewer has been shown.
func (s *Service) Picture(ctx context.Context, about About, size photo.Size) (photo.File, error) {
	if about.Picture == "" {
		return photo.File{}, fault.ErrNotFound
	}
	return s.parts.Photos.OpenNamed(ctx, about.Picture, size)
}

// news returns club news of the viewer's today.
func (s *Service) news(viewer account.Viewer, id int64, reason string) notification.Event {
	return notification.Event{Kind: notification.ClubNews, Club: id, Reason: reason, Actor: viewer.ID, Day: viewer.Calendar().Today(s.now())}
}
