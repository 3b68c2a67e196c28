package record

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/storage"
)

// Saved is the result of SaveWithUploads.
type Saved struct {
	ID            int64
	New           bool // The day had no record, so it has earned a sticker.
	MissedClub    bool // One that was asked for did not get it.
	LostAnimation bool // One of the uploads moved, and is stored still.
}

// SaveWithUploads is Save for a change that comes with new photos.
// If the quota has no room for them, all else is saved, and the result comes with that refusal.
func (s *Service) SaveWithUploads(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date, change Change, uploads []photo.Upload) (saved Saved, err error) {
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
		change.Photos.Add = stored
	} else if !storage.Refused(storeErr) {
		return saved, storeErr
	}
	saved, err = s.save(ctx, viewer, hobbyID, d, change)
	saved.LostAnimation = err == nil && change.Photos.LostAnimation()
	return saved, cmp.Or(err, storeErr)
}
