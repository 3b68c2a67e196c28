package reaction

import (
	"context"

	"pastime/internal/notification"
	"pastime/internal/platform/postgres"
)

const selectReactions = `
	SELECT record_id::text, account_id, kind FROM reactions WHERE record_id = ANY($1::text[]::bigint[]) AND counted`

const selectReacted = `SELECT account_id::text, record_id, kind FROM reactions WHERE account_id = ANY($1::text[]::bigint[])`

// written is the result of a write to a reaction.
type written struct {
	Actor, Record, Author int64
	Kind                  int   // 0 once it is withdrawn
	Order                 int64 // 0 if nothing was written
	CameOrWent            bool  // not only its kind changed
	Undelivered           bool  // as in notification.ReactionSQL
}

// upsertReaction also tells the author, in the one statement, and writes nothing for the viewer's own record.
// It holds the viewer's account, so that a suspension cannot miss the new row.
var upsertReaction = `
	WITH me AS (SELECT FROM accounts WHERE id = $1 AND status = 'active' FOR SHARE),
	record AS (SELECT r.id, r.account_id FROM visible_records($1) r, me WHERE r.id = $2),
	written AS (
		INSERT INTO reactions AS x (record_id, account_id, kind, created_at)
		SELECT id, $1, coalesce($3::smallint, 1), $4 FROM record WHERE account_id <> $1
		ON CONFLICT (record_id, account_id) DO UPDATE SET kind = coalesce($3, x.kind)
		RETURNING kind, nextval('write_order') AS write_order, xmax = 0 AS came),
	told AS (` + notification.ReactionSQL(`SELECT account_id, $1::bigint, id, $4::timestamptz FROM record, written WHERE came`) + `)
	SELECT $1, id, account_id, coalesce(kind, 0), coalesce(write_order, 0), came IS TRUE, EXISTS (SELECT FROM told WHERE undelivered)
	FROM record LEFT JOIN written ON true`

const deleteReaction = `
	WITH record AS (SELECT id, account_id AS author FROM visible_records($1) WHERE id = $2),
	written AS (
		DELETE FROM reactions USING record WHERE record_id = record.id AND account_id = $1
		RETURNING nextval('write_order') AS write_order)
	SELECT $1, id, author, 0, coalesce(write_order, 0), write_order IS NOT NULL, false FROM record LEFT JOIN written ON true`

func updateCounted(ctx context.Context, db postgres.DB, account int64, counted bool) error {
	return postgres.Exec(ctx, db, `UPDATE reactions SET counted = $2 WHERE account_id = $1 AND counted <> $2`, account, counted)
}

type reactorRow struct {
	Account int64
	Kind    int
}

func selectReactors(ctx context.Context, db postgres.DB, viewer, record, after int64, limit int) ([]reactorRow, error) {
	return postgres.Rows[reactorRow](ctx, db, `
		SELECT x.account_id, x.kind FROM reactions x JOIN visible_accounts($1) a ON a.id = x.account_id
		WHERE x.record_id = (SELECT id FROM visible_records($1) WHERE id = $2) AND x.account_id > $3
		ORDER BY x.account_id LIMIT $4`, viewer, record, after, limit)
}

func countReactors(ctx context.Context, db postgres.DB, viewer, record int64) (int, error) {
	return postgres.Value[int](ctx, db, `SELECT count(*) FROM reactions x JOIN visible_accounts($1) a ON a.id = x.account_id WHERE x.record_id = $2`, viewer, record)
}

// selectTouched returns the records that an account has reacted to, and its own.
func selectTouched(ctx context.Context, db postgres.DB, account int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT record_id FROM reactions WHERE account_id = $1 UNION SELECT id FROM records WHERE account_id = $1`, account)
}
