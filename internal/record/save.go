package record

import (
	"cmp"
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/storage"
)

// Saved is the result of Save.
type Saved struct {
	ID            int64
	New           bool // The day had no record, so it has earned a sticker.
	MissedClub    bool // One that was asked for did not get it.
	LostAnimation bool // One of the uploads moved, and is stored still.
}

// Save records a day of one of the viewer's hobbies, or changes its record. The page, the offline queue and the API all come here.
// Followers hear of today's record when it is first shared with them.
// If the quota has no room for the uploads, all else is saved, and the result comes with that refusal.
func (s *Service) Save(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date, change Change, uploads ...photo.Upload) (saved Saved, err error) {
	defer fault.Wrap(&err, "save a day")
	if err := change.Check(); err != nil {
		return saved, err
	}
	if len(uploads) > 0 { // Check ownership first: decoding photos is expensive.
		if _, err := s.hobbies.Own(ctx, viewer, hobbyID); err != nil {
			return saved, err
		}
	}
	stored, storeErr := s.photos.StoreAll(ctx, viewer, uploads)
	defer func() { s.photos.Discard(ctx, stored, err) }()
	if storeErr == nil {
		change.Photos.Add = append(change.Photos.Add, stored...)
	} else if !storage.Refused(storeErr) {
		return saved, storeErr
	}
	saved, err = s.commit(ctx, viewer, hobbyID, d, change)
	saved.LostAnimation = err == nil && change.Photos.LostAnimation()
	return saved, cmp.Or(err, storeErr)
}

// commit makes the change in one transaction, once its photos are stored.
func (s *Service) commit(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date, change Change) (saved Saved, err error) {
	w := dayWrite{Service: s, day: d, today: viewer.Calendar().Today(s.now())}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		if w.hobby, err = hobby.Hold(ctx, tx, viewer, hobbyID); err != nil {
			return err
		}
		if change.Once == "" {
			saved, err = w.apply(ctx, tx, change)
			return err
		}
		key := once.Of[int64](once.Lifetime, "save", fmt.Sprint(hobbyID, d), change.Once)
		saved.ID, err = key.Do(ctx, tx, viewer.ID, s.now(), func() (_ int64, err error) {
			saved, err = w.apply(ctx, tx, change)
			return saved.ID, err
		})
		return err
	})
	if err != nil {
		return Saved{}, err
	}
	return saved, w.noRoom
}
