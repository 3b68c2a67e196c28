package reaction

import (
	"context"
	"time"

	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
)

const selectReactions = `
	SELECT record_id::text, account_id, kind FROM reactions WHERE record_id = ANY($1::text[]::bigint[]) AND counted`

// upsertReaction writes nothing, and returns Order 0, for the viewer's own record.
// It holds the viewer's account, so that a suspension cannot miss the new row.
func upsertReaction(ctx context.Context, db postgres.DB, viewer, record int64, kind *int, now time.Time) (mirror.Write, error) {
	return postgres.Row[mirror.Write](ctx, db, `
		WITH me AS (SELECT FROM accounts WHERE id = $1 AND status = 'active' FOR SHARE),
		record AS (SELECT r.id, r.account_id FROM visible_records($1) r, me WHERE r.id = $2),
		written AS (
			INSERT INTO reactions AS x (record_id, account_id, kind, created_at)
			SELECT id, $1, coalesce($3::smallint, 1), $4 FROM record WHERE account_id <> $1
			ON CONFLICT (record_id, account_id) DO UPDATE SET kind = coalesce($3, x.kind)
			RETURNING kind, nextval('write_order') AS write_order)
		SELECT $1, coalesce(kind, 0), coalesce(write_order, 0) FROM record LEFT JOIN written ON true`,
		viewer, record, kind, now)
}

// deleteReaction returns Order 0 if there was none.
func deleteReaction(ctx context.Context, db postgres.DB, viewer, record int64) (mirror.Write, error) {
	return postgres.Row[mirror.Write](ctx, db, `
		WITH record AS (SELECT id FROM visible_records($1) WHERE id = $2),
		written AS (
			DELETE FROM reactions USING record WHERE record_id = record.id AND account_id = $1
			RETURNING nextval('write_order') AS write_order)
		SELECT $1, 0, coalesce(write_order, 0) FROM record LEFT JOIN written ON true`,
		viewer, record)
}
