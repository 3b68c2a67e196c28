package record

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// SetHidden hides a record from everyone but its author, or shows it again, and reports whether that was a change.
// The caller has checked that an admin asks. Call Service.Changed after the commit.
func SetHidden(ctx context.Context, tx pgx.Tx, id int64, hidden bool) (bool, error) {
	tag, err := tx.Exec(ctx, `UPDATE records SET hidden = $2 WHERE id = $1 AND hidden <> $2`, id, hidden)
	return tag.RowsAffected() > 0, err
}
