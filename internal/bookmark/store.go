package bookmark

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

func insertBookmark(ctx context.Context, db postgres.DB, viewer, record int64, now time.Time) error {
	return postgres.NotFound(postgres.ExecOne(ctx, db, `
		WITH record AS (SELECT id FROM visible_records($1) WHERE id = $2),
		written AS (INSERT INTO bookmarks (account_id, record_id, created_at) SELECT $1, id, $3 FROM record ON CONFLICT DO NOTHING)
		SELECT FROM record`, viewer, record, now))
}

func deleteBookmark(ctx context.Context, db postgres.DB, viewer, record int64) error {
	return postgres.ExecOne(ctx, db, `
		WITH record AS (SELECT id FROM visible_records($1) WHERE id = $2),
		written AS (DELETE FROM bookmarks USING record WHERE account_id = $1 AND record_id = record.id)
		SELECT FROM record`, viewer, record)
}

type bookmarkRow struct{ ID, RecordID int64 }

func selectPage(ctx context.Context, db postgres.DB, viewer, before int64, limit int) ([]bookmarkRow, error) {
	return postgres.Rows[bookmarkRow](ctx, db, `
		SELECT b.id, b.record_id FROM bookmarks b JOIN visible_records($1) r ON r.id = b.record_id
		WHERE b.account_id = $1 AND b.id < $2 ORDER BY b.id DESC LIMIT $3`, viewer, before, limit)
}
