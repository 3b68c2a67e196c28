package moderation

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

const commentEvidence = `a.id, a.username, a.name, c.body, '', '', r.id, date 'epoch', '{}'::text[]`

// captures selects the Evidence of each kind of target, through the visibility rule.
var captures = map[Kind]string{
	Record: `
		SELECT a.id, a.username, a.name, r.note, h.name, r.activity, r.id, r.day, ARRAY(SELECT name FROM photos WHERE record_id = r.id ORDER BY id)
		FROM visible_records($1) r JOIN accounts a ON a.id = r.account_id JOIN hobbies h ON h.id = r.hobby_id WHERE r.id = $2`,
	Comment: `
		SELECT ` + commentEvidence + `
		FROM visible_comments($1) c JOIN visible_records($1) r ON r.id = c.record_id JOIN accounts a ON a.id = c.account_id
		WHERE c.id = $2`,
	Club: `
		SELECT 0, '', name, concat_ws(E'\n\n', nullif(description, ''), CASE WHEN id = ANY(clubs_of($1)) THEN nullif(notice, '') END),
			'', '', 0, date 'epoch', array_remove(ARRAY[picture], '')
		FROM visible_clubs($1) WHERE id = $2`,
	Account: `
		SELECT id, username, name, bio, '', '', 0, date 'epoch', array_remove(ARRAY[avatar], '')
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

// selectWithheld returns a comment, on a record that the viewer may see, whose writer has blocked them.
func selectWithheld(ctx context.Context, db postgres.DB, viewer, id int64) (Evidence, error) {
	return postgres.Row[Evidence](ctx, db, `
		SELECT `+commentEvidence+` FROM comments c JOIN visible_records($1) r ON r.id = c.record_id JOIN accounts a ON a.id = c.account_id
		WHERE c.id = $2 AND NOT c.hidden AND a.id IN (SELECT blocker_id FROM blocks WHERE blocked_id = $1)`, viewer, id)
}

// insertReport adds a new explanation to the reporter's open report of the same evidence, if they have one.
func insertReport(ctx context.Context, db postgres.DB, reporter int64, t Target, c Complaint, e Evidence, now time.Time) error {
	const mostDetail = 20 * MaxDetail // code points, of all their explanations together
	return postgres.NotFound(postgres.Exec(ctx, db, `
		INSERT INTO reports AS r (reporter_id, target, target_id, author_id, reason, detail, evidence, pictures, created_at, hides)
		VALUES ($1, $2, $3, nullif($4::bigint, 0), $5, $6, $7, $8, $9, $2 <> 'club')
		ON CONFLICT (reporter_id, target, target_id, md5(evidence::text), pictures) WHERE settled_at IS NULL DO UPDATE SET
			hides = excluded.hides,
			detail = CASE WHEN $6 = '' OR right(E'\n' || r.detail, length($6) + 1) = E'\n' || $6 THEN r.detail
				ELSE right(concat_ws(E'\n\n', nullif(r.detail, ''), $6), $10) END`,
		reporter, t.Kind, t.ID, e.AuthorID, c.Reason, c.Detail, e, e.Pictures, now, mostDetail))
}

// selectOwn goes by the author's present name. Of the evidence it reads only a club's name, as the rest is what they may since have taken back.
func selectOwn(ctx context.Context, db postgres.DB, reporter, before int64, limit int) ([]Own, error) {
	return postgres.Rows[Own](ctx, db, `
		SELECT r.id, r.target, r.target_id, r.reason, r.detail, r.created_at, coalesce(r.outcome, ''), r.hides,
			CASE r.target
				WHEN 'record' THEN (SELECT true FROM visible_records($1) WHERE id = r.target_id)
				WHEN 'club' THEN (SELECT true FROM visible_clubs($1) WHERE id = r.target_id)
				WHEN 'account' THEN (SELECT true FROM visible_accounts($1) WHERE id = r.target_id)
				ELSE (SELECT true FROM visible_comments($1) c JOIN visible_records($1) v ON v.id = c.record_id WHERE c.id = r.target_id)
			END IS TRUE, CASE r.target WHEN 'club' THEN r.evidence->>'name' ELSE '' END, `+reportedColumns+`
		FROM reports r LEFT JOIN accounts a ON a.id = r.author_id AND a.status <> 'deleting'
		WHERE r.reporter_id = $1 AND r.id < $2 ORDER BY r.id DESC LIMIT $3`, reporter, before, limit)
}

// reportedColumns is the account a as Reported by $1.
const reportedColumns = `coalesce(a.username, ''), coalesce(a.name, ''),
	EXISTS (SELECT FROM follows WHERE follower_id = $1 AND followee_id = a.id),
	EXISTS (SELECT FROM blocks WHERE blocker_id = $1 AND blocked_id = a.id)`

func selectReported(ctx context.Context, db postgres.DB, reporter int64, usernameKey string) (Reported, error) {
	return postgres.Row[Reported](ctx, db, `
		SELECT `+reportedColumns+` FROM accounts a JOIN visible_accounts(0) USING (id)
		WHERE username_key = $2 AND id IN (SELECT id FROM reported_by($1, 'account')) AND id NOT IN (SELECT id FROM blocked_with($1))`,
		reporter, usernameKey)
}

// withdraw leaves a report that has been settled as it is, and returns its target and its outcome.
func withdraw(ctx context.Context, db postgres.DB, reporter, id int64, now time.Time) (t Target, outcome Outcome, err error) {
	err = db.QueryRow(ctx, `
		UPDATE reports SET outcome = coalesce(outcome, 'withdrawn'), settled_at = coalesce(settled_at, $3),
			pictures = CASE WHEN outcome IS NULL THEN '{}' ELSE pictures END
		WHERE reporter_id = $1 AND id = $2 RETURNING target, target_id, outcome`, reporter, id, now).Scan(&t.Kind, &t.ID, &outcome)
	return t, outcome, postgres.NotFound(err)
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
