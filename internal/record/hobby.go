package record

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/event"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// onHobbyEdit has search find a hobby's records by its new name, and takes them along to a new unit and a narrower audience.
func (s *Service) onHobbyEdit(ctx context.Context, tx *postgres.Tx, e event.HobbyEdit) error {
	if e.NewName != "" {
		if err := rewriteWords(ctx, tx, e.ID, e.NewName); err != nil {
			return err
		}
	}
	if e.Convert != 0 {
		converted, err := convertAmounts(ctx, tx, e.ID, e.Convert)
		if err != nil {
			return err
		}
		if err := s.events.Records.Publish(ctx, tx, event.Records{Account: e.Account, IDs: converted.IDs, Public: converted.Public}); err != nil {
			return err
		}
	}
	if e.LeavesClubs {
		if err := s.leaveClubs(ctx, tx, e.Account, e.ID, Bulk{From: hobby.Audiences}); err != nil {
			return err
		}
	}
	if e.NarrowTo == "" {
		return nil
	}
	to := hobby.Audience(e.NarrowTo)
	return s.setAudience(ctx, tx, e.Account, e.ID, Bulk{To: to, From: hobby.Audiences[slices.Index(hobby.Audiences, to):]})
}

func rewriteWords(ctx context.Context, tx *postgres.Tx, hobbyID int64, name string) error {
	type row struct {
		ID             int64
		Note, Activity string
	}
	rows, err := postgres.Rows[row](ctx, tx, `SELECT id, note, activity FROM records WHERE hobby_id = $1`, hobbyID)
	if err != nil {
		return err
	}
	var batch pgx.Batch
	for _, r := range rows {
		words := Words(r.Note, r.Activity, name)
		batch.Queue(`UPDATE record_words SET words = $2, grams = $3 WHERE record_id = $1`, r.ID, words, ngram.Index(words))
	}
	return tx.SendBatch(ctx, &batch).Close()
}
