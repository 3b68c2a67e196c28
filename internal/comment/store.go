package comment

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

const columns = `c.id, c.record_id, c.thread_id, c.account_id, c.body, c.hidden, c.edited_at IS NOT NULL, c.created_at`

// fields says where the columns go.
func (c *Comment) fields() []any {
	return []any{&c.ID, &c.RecordID, &c.ThreadID, &c.Author.ID, &c.Body, &c.Hidden, &c.Edited, &c.CreatedAt}
}

func selectComment(ctx context.Context, db postgres.DB, viewer, id int64) (c Comment, err error) {
	err = db.QueryRow(ctx, `
		SELECT `+columns+` FROM visible_comments($1) c JOIN visible_records($1) r ON r.id = c.record_id WHERE c.id = $2`,
		viewer, id).Scan(c.fields()...)
	return c, postgres.NotFound(err)
}

// selectPage reads one more comment than a page has.
func selectPage(ctx context.Context, db *postgres.Batcher, viewer, recordID int64, after Cursor) (page Page, err error) {
	page.After, page.on.ID = after, recordID
	page.Comments, err = postgres.Batched(ctx, db, func(row pgx.CollectableRow) (c Comment, err error) {
		err = row.Scan(append(c.fields(), &page.on.Digest)...)
		return c, err
	}, `
		WITH record AS (SELECT id, `+record.Digest+` AS digest FROM visible_records($1) r WHERE id = $2)
		SELECT `+columns+`, (SELECT digest FROM record) FROM visible_comments($1) c
		WHERE c.record_id = (SELECT id FROM record) AND (c.thread_id, c.id) > ($3, $4)
		ORDER BY c.thread_id, c.id LIMIT $5`, viewer, recordID, after.Thread, after.ID, PageSize+1)
	return page, err
}

// selectPageBreak returns the end of the last full page before a comment.
func selectPageBreak(ctx context.Context, db postgres.DB, viewer int64, c Comment) (Cursor, error) {
	return postgres.Row[Cursor](ctx, db, `
		SELECT thread_id, id FROM (
			SELECT thread_id, id, row_number() OVER (ORDER BY thread_id, id) AS place
			FROM visible_comments($1) WHERE record_id = $2 AND (thread_id, id) < ($3, $4)) earlier
		WHERE place % $5 = 0 ORDER BY place DESC LIMIT 1`, viewer, c.RecordID, c.ThreadID, c.ID, PageSize)
}

func selectRecordAuthor(ctx context.Context, db postgres.DB, viewer, recordID int64) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		SELECT account_id FROM visible_records($1)
		WHERE id = $2 AND EXISTS (SELECT FROM visible_accounts($1) WHERE id = $1)`, viewer, recordID)
}

func insertComment(ctx context.Context, db postgres.DB, writer, recordID, thread int64, body string, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		INSERT INTO comments (account_id, record_id, parent_id, body, created_at) VALUES ($1, $2, nullif($3::bigint, 0), $4, $5)
		RETURNING id`, writer, recordID, thread, body, now)
}

func requireBody(ctx context.Context, db postgres.DB, id int64, body string) error {
	return postgres.ExecOne(ctx, db, `SELECT FROM comments WHERE id = $1 AND body = $2`, id, body)
}

func holdBody(ctx context.Context, tx pgx.Tx, id int64) (string, error) {
	return postgres.Value[string](ctx, tx, `SELECT body FROM comments WHERE id = $1 FOR NO KEY UPDATE`, id)
}

func updateBody(ctx context.Context, db postgres.DB, id int64, body string, now time.Time) error {
	return postgres.Exec(ctx, db, `UPDATE comments SET body = $2, edited_at = $3 WHERE id = $1 AND body <> $2`, id, body, now)
}

type deletedRow struct {
	RecordID int64
	Told     []int64
}

func deleteComment(ctx context.Context, db postgres.DB, viewer, id int64) (deletedRow, error) {
	return postgres.Row[deletedRow](ctx, db, `
		DELETE FROM comments c USING records r WHERE c.id = $2 AND r.id = c.record_id AND $1 IN (c.account_id, r.account_id)
		RETURNING coalesce((SELECT v.id FROM visible_records($1) v WHERE v.id = r.id), 0),
			ARRAY(SELECT account_id FROM notifications WHERE comment_id = $2)`, viewer, id)
}

// SetHidden hides a comment from everyone but its writer, or shows it again, and reports whether that was a change.
// The caller has checked that an admin asks. Cards count comments, so call record.Service.Changed after the commit.
func SetHidden(ctx context.Context, tx pgx.Tx, id int64, hidden bool) (bool, error) {
	tag, err := tx.Exec(ctx, `UPDATE comments SET hidden = $2 WHERE id = $1 AND hidden <> $2`, id, hidden)
	return tag.RowsAffected() > 0, err
}
