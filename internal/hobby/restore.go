package hobby

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

// Insert adds a checked hobby with its history of targets and goals, within WithAll, and returns its id.
func Insert(ctx context.Context, tx *postgres.Tx, h Hobby, created time.Time) (int64, error) {
	id, err := insertHobby(ctx, tx, h.AccountID, h.settings(), h.Targets[len(h.Targets)-1].Since, created)
	if err != nil {
		return 0, err
	}
	for _, target := range h.Targets {
		if err := upsertTarget(ctx, tx, id, target); err != nil {
			return 0, err
		}
	}
	if err := replaceGoals(ctx, tx, id, h.PastGoals); err != nil {
		return 0, err
	}
	return id, updateArchived(ctx, tx, id, h.Archived)
}

// Seize keeps anyone from writing the records of a hobby that WithAll holds, until tx ends.
func Seize(ctx context.Context, tx *postgres.Tx, id int64) error {
	return postgres.Exec(ctx, tx, `SELECT FROM hobbies WHERE id = $1 FOR NO KEY UPDATE`, id)
}
