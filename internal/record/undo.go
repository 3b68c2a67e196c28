package record

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Undo takes back the viewer's record of a day without asking, and so only if one tap would bring it back.
// It keeps one that they have filled in, timed or added to, or that others have answered, and returns its id.
// A day without a record is undone already.
func (s *Service) Undo(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date) (kept int64, err error) {
	defer fault.Wrap(&err, "undo a day")
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		h, err := hobby.Hold(ctx, tx, viewer, hobbyID)
		if err != nil {
			return err
		}
		r, err := holdDay(ctx, tx, h, d)
		if err != nil || r.ID == 0 {
			return err
		}
		answered, err := postgres.Value[bool](ctx, tx, `
			SELECT EXISTS (SELECT FROM visible_comments($1) WHERE record_id = $2) OR EXISTS (SELECT FROM reactions WHERE record_id = $2)`, viewer.ID, r.ID)
		filledIn := r.Note != "" || r.Activity != "" || len(r.Photos) > 0 || !r.StickerAssumed || r.Amount != 0 || r.Minutes != 0 && r.Minutes != h.Minutes
		if err != nil || answered || filledIn {
			kept = r.ID
			return err
		}
		_, err = s.delete(ctx, tx, viewer.ID, r.ID)
		return err
	})
	return kept, err
}
