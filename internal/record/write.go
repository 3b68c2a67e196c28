package record

import (
	"cmp"
	"context"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/storage"
)

// dayWrite is one write of a day, within its transaction.
type dayWrite struct {
	*Service
	hobby      hobby.Hobby
	day, today day.Date
	was        Record      // blank, with an ID of 0, if the day had no record
	clubs      hobby.Clubs // that it is shared with, once it is written
	id         int64       // of the record, once it is written
	noRoom     error       // the quota's refusal of the new photos, which does not stop the rest
}

func (w *dayWrite) apply(ctx context.Context, tx *postgres.Tx, change Change) (_ Saved, err error) {
	asked := *cmp.Or(change.Clubs, new(hobby.Clubs))
	if change, err = w.prepare(ctx, tx, change); err != nil {
		return Saved{}, err
	}
	if err := w.write(ctx, tx, w.was.with(change)); err != nil {
		return Saved{}, err
	}
	if err = w.photos.Apply(ctx, tx, w.hobby.AccountID, w.id, change.Photos); storage.Refused(err) {
		w.noRoom, err = err, nil
	}
	return Saved{ID: w.id, New: w.was.ID == 0, MissedClub: asked.Without(w.clubs) != ""}, err
}

// prepare holds the day, and returns what is to be changed in it.
func (w *dayWrite) prepare(ctx context.Context, tx *postgres.Tx, change Change) (_ Change, err error) {
	if err := change.Check(); err != nil {
		return change, err
	}
	if change.Clubs == nil && change.Audience != nil && *change.Audience == hobby.Private {
		change.Clubs = new(hobby.Clubs)
	}
	if change.amount, err = change.Amount.read(w.hobby); err != nil {
		return change, err
	}
	if change, err = w.merge(ctx, tx, change); err != nil {
		return change, err
	}
	return change, change.Amount.checkUnit(w.hobby, change.amount)
}

// merge sets a checked form against the day as it is now.
func (w *dayWrite) merge(ctx context.Context, tx *postgres.Tx, change Change) (Change, error) {
	saved, err := holdDay(ctx, tx, w.hobby, w.day)
	if err != nil {
		return change, err
	}
	form := edit.Form{Version: change.Version, Account: w.hobby.AccountID, SentAt: w.now()}
	if saved.ID != 0 { // It can always be edited, even if a new time zone has put it in tomorrow.
		w.was = saved.Record
		return edit.Apply(ctx, tx, form, saved.Fields(saved.Photos), func(m *edit.Merge) Change { return change.since(m, w.was) })
	}
	timed, err := hobby.TimerRunsFor(ctx, tx, w.hobby.ID, w.day)
	if err != nil {
		return change, err
	}
	w.was = Blank(w.hobby, timed)
	refusal := CheckDay(w.hobby, w.day, w.today)
	change, err = edit.Apply(ctx, tx, form, nil, func(m *edit.Merge) Change {
		if m.Showed(recordedField, recordedField) {
			refusal = &fault.Error{Kind: fault.Conflict, Message: "record.deleted_meanwhile", Clash: &fault.Clash{}}
		}
		return change.forNewDay(m, w.was)
	})
	return change, cmp.Or(err, refusal)
}

func (w *dayWrite) write(ctx context.Context, tx *postgres.Tx, r Record) error {
	reached, had := hobby.Private, hobby.Clubs("")
	if w.was.ID != 0 {
		reached, had = w.was.Audience, w.was.Clubs
	}
	var hiddenOrShown bool
	written, err := upsertRecord(ctx, tx, w.hobby, w.day, r, had, w.now())
	if w.id, w.clubs = written.id, written.clubs; err == nil && r.Note != w.was.Note {
		hiddenOrShown, err = written.copies.apply(ctx, tx, w.id, r.Note)
	}
	if err := cmp.Or(err, w.checkShares(r.Clubs, written.clubs)); err != nil {
		return err
	}
	if err := w.publish(ctx, tx, r, event.Records{
		Account: w.hobby.AccountID, IDs: []int64{w.id},
		Public:     reached == hobby.Public || r.Audience == hobby.Public,
		Visibility: r.Audience != reached || hiddenOrShown || w.was.ID != 0 && written.clubs != had,
	}); err != nil {
		return err
	}
	if reached.Narrower(r.Audience) && w.day == w.today {
		if err := w.notifications.Announce(ctx, tx, w.hobby.AccountID, w.id); err != nil {
			return err
		}
	}
	if r.Activity != "" && r.Activity != w.was.Activity { // One that was removed from the list stays removed.
		if err := hobby.Offer(ctx, tx, w.hobby, r.Activity); err != nil {
			return err
		}
	}
	return upsertWords(ctx, tx, w.id, Words(r.Note, r.Activity, w.hobby.Name))
}

func (w *dayWrite) publish(ctx context.Context, tx *postgres.Tx, r Record, written event.Records) error {
	if w.was.ID == 0 {
		e := event.Recorded{Account: w.hobby.AccountID, Hobby: w.hobby.ID, Record: w.id, Day: w.day, Minutes: r.Minutes, Amount: r.Amount}
		if err := w.events.Recorded.Publish(ctx, tx, e); err != nil {
			return err
		}
	}
	return w.events.Records.Publish(ctx, tx, written)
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
