package record

import (
	"cmp"
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Addition is more of a day: minutes, an amount or both.
type Addition struct {
	Once string // the key of its form
	// SentFor, if set, is the day as a program named it, which may be "today". Once then stands for this one addition:
	// sent again after midnight it adds nothing, and with other figures it is refused.
	SentFor string
	Minutes int
	Amount  *TypedAmount
}

// Add adds to the viewer's record of a hobby on a day, or makes it, and returns its id. The same addition again adds nothing.
func (s *Service) Add(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date, a Addition) (id int64, err error) {
	defer fault.Wrap(&err, "add to a day")
	w := dayWrite{Service: s, day: d, today: viewer.Calendar().Today(s.now())}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		if w.hobby, err = hobby.Hold(ctx, tx, viewer, hobbyID); err != nil {
			return err
		}
		more, err := a.read(w.hobby)
		if err != nil {
			return err
		}
		// With other figures it is another addition: Back has brought the form up again.
		key := once.Of[int64](once.Lifetime, "add", fmt.Sprint(hobbyID, " ", cmp.Or(a.SentFor, d.String()), " ", a.Minutes, " ", more), a.Once)
		id, err = key.Do(ctx, tx, viewer.ID, s.now(), func() (int64, error) {
			if err := w.requireFreshKey(ctx, tx, a); err != nil {
				return 0, err
			}
			if err := cmp.Or(a.Amount.checkUnit(w.hobby, &more), w.hold(ctx, tx)); err != nil {
				return 0, err
			}
			if err := CheckDay(w.hobby, d, w.today); err != nil && w.was.ID == 0 {
				return 0, err
			}
			return w.add(ctx, tx, a.Minutes, more)
		})
		return err
	})
	return id, err
}

// requireFreshKey refuses a program's key that has already stood for another addition to the day.
func (w *dayWrite) requireFreshKey(ctx context.Context, tx *postgres.Tx, a Addition) error {
	if a.SentFor == "" {
		return nil
	}
	var fresh bool
	key := once.Of[int64](once.Lifetime, "add by key", fmt.Sprint(w.hobby.ID), a.SentFor, a.Once)
	_, err := key.Do(ctx, tx, w.hobby.AccountID, w.now(), func() (int64, error) {
		fresh = true
		return 0, nil
	})
	if err == nil && !fresh {
		return &fault.Error{Kind: fault.Conflict, Field: "Idempotency-Key", Message: "add.key_used"}
	}
	return err
}

// read checks the addition, and returns its amount.
func (a Addition) read(h hobby.Hobby) (amount.Amount, error) {
	read, err := a.Amount.read(h)
	more := *cmp.Or(read, new(amount.Amount))
	switch err := cmp.Or(err, fault.Range("minutes", &a.Minutes, 0, hobby.MaxMinutes)); {
	case err != nil:
		return 0, err
	case a.Minutes == 0 && more == 0:
		return 0, fault.Field("minutes", "add.nothing")
	case a.Once == "":
		return 0, fault.Field("", "add.no_key")
	}
	return more, nil
}

// hold reads the day that is to be added to.
func (w *dayWrite) hold(ctx context.Context, tx *postgres.Tx) error {
	saved, err := holdDay(ctx, tx, w.hobby, w.day)
	if w.was = saved.Record; saved.ID == 0 {
		w.was = Blank(w.hobby, true)
	}
	return err
}

func (w *dayWrite) add(ctx context.Context, tx *postgres.Tx, minutes int, more amount.Amount) (int64, error) {
	r := w.was
	switch r.Minutes, r.Amount = r.Minutes+minutes, r.Amount+more; {
	case r.Minutes > hobby.MaxMinutes:
		return 0, fault.Limit("minutes", "add.too_many_minutes", hobby.MaxMinutes-w.was.Minutes)
	case r.Amount > amount.Max:
		return 0, fault.Limit("amount", "add.too_much", int(amount.Max/amount.One))
	}
	err := w.write(ctx, tx, r)
	return w.id, err
}
