package record

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// Restored is a record with its past.
type Restored struct {
	Record
	SharedAt *time.Time      // when it first reached its widest audience; nil if that is when it was made
	Widest   *hobby.Audience // nil unless it once reached further than it does
	Hidden   bool            // as a copy of what a moderator of this site has hidden
}

// InsertAll adds checked records to a hobby, quietly: nobody is told, and a day that has a record keeps it.
// It returns the ids of those that it added, by day.
func (s *Service) InsertAll(ctx context.Context, tx *postgres.Tx, h hobby.Hobby, records []Restored) (_ map[day.Date]int64, err error) {
	defer fault.Wrap(&err, "add records")
	ids, err := insertRecords(ctx, tx, h, records)
	if err != nil {
		return nil, err
	}
	e := event.Records{Account: h.AccountID, Visibility: true}
	var words [][]any
	for _, r := range records {
		if id := ids[r.Day]; id != 0 {
			folded := Words(r.Note, r.Activity, h.Name)
			words = append(words, []any{id, folded, ngram.Index(folded)})
			e.IDs, e.Public = append(e.IDs, id), e.Public || r.Audience == hobby.Public
		}
	}
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"record_words"}, []string{"record_id", "words", "grams"}, pgx.CopyFromRows(words)); err != nil {
		return nil, err
	}
	return ids, s.events.Records.Publish(ctx, tx, e)
}

// DeleteAll removes some of owner's records.
func (s *Service) DeleteAll(ctx context.Context, tx *postgres.Tx, owner int64, ids []int64) (err error) {
	defer fault.Wrap(&err, "remove records")
	if err := s.publishDeletion(ctx, tx, owner, `id`, ids...); err != nil {
		return err
	}
	return postgres.Exec(ctx, tx, `DELETE FROM records WHERE account_id = $1 AND id = ANY($2)`, owner, ids)
}
