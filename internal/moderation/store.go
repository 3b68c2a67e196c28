package moderation

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

// captures selects the Evidence of each kind of target, through the visibility rule.
var captures = map[Kind]string{
	Record: `
		SELECT a.id, a.username, a.name, r.note, h.name, r.activity, r.id, ARRAY(SELECT name FROM photos WHERE record_id = r.id ORDER BY id)
		FROM visible_records($1) r JOIN accounts a ON a.id = r.account_id JOIN hobbies h ON h.id = r.hobby_id WHERE r.id = $2`,
	Comment: `
		SELECT a.id, a.username, a.name, c.body, '', '', r.id, '{}'::text[]
		FROM visible_comments($1) c JOIN visible_records($1) r ON r.id = c.record_id JOIN accounts a ON a.id = c.account_id
		WHERE c.id = $2`,
	Account: `
		SELECT id, username, name, bio, '', '', 0, array_remove(ARRAY[avatar], '')
		FROM accounts JOIN visible_accounts($1) USING (id) WHERE id = $2`,
}

func selectEvidence(ctx context.Context, db postgres.DB, viewer int64, t Target) (Evidence, error) {
	return postgres.Row[Evidence](ctx, db, captures[t.Kind], viewer, t.ID)
}

func selectAccountID(ctx context.Context, db postgres.DB, usernameKey string) (int64, error) {
	return postgres.Value[int64](ctx, db, `SELECT id FROM accounts WHERE username_key = $1`, usernameKey)
}

func selectFiled(ctx context.Context, db postgres.DB, reporter int64, t Target) (Evidence, error) {
	return postgres.Value[Evidence](ctx, db, `
		SELECT evidence FROM reports WHERE reporter_id = $1 AND target = $2 AND target_id = $3 AND hides LIMIT 1`,
		reporter, t.Kind, t.ID)
}

// insertReport keeps the first evidence of a report that is still open.
func insertReport(ctx context.Context, db postgres.DB, reporter int64, t Target, reason Reason, detail string, e Evidence, now time.Time) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		INSERT INTO reports (reporter_id, target, target_id, author_id, reason, detail, evidence, pictures, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (reporter_id, target, target_id) WHERE settled_at IS NULL DO UPDATE SET hides = true`,
		reporter, t.Kind, t.ID, e.AuthorID, reason, detail, e, e.Pictures, now))
}

func selectHiddenAccounts(ctx context.Context, db postgres.DB, reporter int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT author_id FROM reports WHERE reporter_id = $1 AND target = 'account' AND hides AND author_id IS NOT NULL
		ORDER BY id DESC LIMIT 100`, reporter)
}

func clearHides(ctx context.Context, db postgres.DB, reporter int64, t Target) error {
	return postgres.Exec(ctx, db, `
		UPDATE reports SET hides = false WHERE reporter_id = $1 AND target = $2 AND target_id = $3`, reporter, t.Kind, t.ID)
}

// deleteSettled returns the reporters.
func deleteSettled(ctx context.Context, db postgres.DB, before time.Time) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		WITH purged AS (DELETE FROM reports WHERE settled_at <= $1 RETURNING reporter_id)
		SELECT DISTINCT reporter_id FROM purged WHERE reporter_id IS NOT NULL`, before)
}
