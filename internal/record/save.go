package record

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/text"
	"pastime/internal/storage"
)

// Change is new values for a record. A nil field stays as it was, or comes from the hobby.
type Change struct {
	Note     *string
	Activity *string
	Sticker  *Sticker
	Minutes  *int
	Audience *hobby.Audience
	Photos   photo.Change
}

// Check tidies the text and refuses what is out of bounds.
func (c Change) Check() error {
	return cmp.Or(
		text.Block("note", c.Note, MaxNote),
		text.Line("activity", c.Activity, hobby.MaxActivity),
		fault.OneOf("sticker", c.Sticker, Stickers),
		fault.Range("minutes", c.Minutes, 0, hobby.MaxMinutes),
		fault.OneOf("audience", c.Audience, hobby.Audiences),
		c.Photos.Check(),
	)
}

// Save records a day of one of the viewer's hobbies, or changes its record, and returns the record's id.
// Followers hear of today's record when it is first shared with them.
// If the quota refuses the new photos, all else is saved, and the id comes with that refusal.
func (s *Service) Save(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date, change Change) (int64, error) {
	var saved savedRow
	var noRoom error
	err := pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		h, err := hobby.Hold(ctx, tx, viewer, hobbyID)
		if err != nil {
			return err
		}
		if err := change.Check(); err != nil {
			return err
		}
		if saved, err = upsertRecord(ctx, tx, h, d, change, s.now()); err != nil {
			return err
		}
		// A record that exists can always be edited, even if a new time zone has put it in tomorrow.
		today := viewer.Calendar().Today(s.now())
		if err := CheckDay(h, d, today); saved.New && err != nil {
			return err
		}
		if saved.Widened && d == today {
			if err := s.inbox.Announce(ctx, tx, viewer.ID, saved.ID); err != nil {
				return err
			}
		}
		if change.Activity != nil && saved.Activity != "" {
			if err := hobby.Offer(ctx, tx, h, saved.Activity); err != nil {
				return err
			}
		}
		if err := s.photos.Apply(ctx, tx, viewer.ID, saved.ID, change.Photos); storage.Refused(err) {
			noRoom = err
		} else if err != nil {
			return err
		}
		return upsertWords(ctx, tx, saved.ID, Words(saved.Note, saved.Activity, h.Name))
	})
	if err != nil {
		return 0, err
	}
	s.Changed()
	s.hobbies.Changed(ctx, viewer)
	return saved.ID, noRoom
}

// CheckDay says why a day of a hobby cannot get a new record, if it cannot.
func CheckDay(h hobby.Hobby, d, today day.Date) error {
	switch {
	case d > today:
		return fault.Field("", "record.future")
	case d < Earliest:
		return fault.Limit("", "record.too_early", Earliest.Time().Year())
	case h.Archived:
		return fault.Field("", "record.archived")
	}
	return nil
}

// Words returns the text in which search looks for a record.
func Words(note, activity, hobbyName string) string {
	return ngram.Fold(note + " " + activity + " " + hobbyName)
}

// Delete removes one of the viewer's records, and returns its hobby's id.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (int64, error) {
	hobbyID, err := deleteRecord(ctx, s.db, viewer.ID, id)
	if err != nil {
		return 0, err
	}
	s.Changed()
	s.hobbies.Changed(ctx, viewer)
	return hobbyID, nil
}
