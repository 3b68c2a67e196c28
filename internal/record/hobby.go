package record

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// UpdateHobby changes one of the viewer's hobbies. A new name is at once what search finds its records by.
func (s *Service) UpdateHobby(ctx context.Context, viewer account.Viewer, id int64, change hobby.Change) error {
	defer s.Changed()
	return s.hobbies.Update(ctx, viewer, id, change, func(tx pgx.Tx) error { return rewriteWords(ctx, tx, id, *change.Name) })
}

// DeleteHobby removes one of the viewer's hobbies with all its records.
func (s *Service) DeleteHobby(ctx context.Context, viewer account.Viewer, id int64) error {
	defer s.Changed()
	return s.hobbies.Delete(ctx, viewer, id)
}

func rewriteWords(ctx context.Context, tx pgx.Tx, hobbyID int64, name string) error {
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
