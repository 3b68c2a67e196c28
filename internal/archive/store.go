package archive

import (
	"context"
	"io"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

func selectRecordedDays(ctx context.Context, db postgres.DB, hobby int64) ([]day.Date, error) {
	return postgres.Values[day.Date](ctx, db, `SELECT day FROM records WHERE hobby_id = $1 ORDER BY day`, hobby)
}

// insertUpload keeps one upload for an account, so it refuses while another is being imported.
func insertUpload(ctx context.Context, tx *postgres.Tx, owner int64, file File, now time.Time) (int64, error) {
	id, err := postgres.Value[int64](ctx, tx, `
		WITH replaced AS (DELETE FROM imports WHERE account_id = $1 AND state IN ('waiting', 'failed'))
		INSERT INTO imports (account_id, name, size, created_at)
		SELECT $1, $2, $3, $4 WHERE NOT EXISTS (SELECT FROM imports WHERE account_id = $1 AND state = 'running')
		RETURNING id`, owner, file.Name, file.Size, now)
	if fault.Is(err, fault.NotFound) {
		return 0, fault.Field("", "import.running")
	}
	data, buffer := io.NewSectionReader(file.Data, 0, file.Size), make([]byte, chunkSize)
	for number := int64(0); err == nil && number*chunkSize < file.Size; number++ {
		chunk := buffer[:min(chunkSize, file.Size-number*chunkSize)]
		if _, err = io.ReadFull(data, chunk); err == nil {
			err = postgres.Exec(ctx, tx, `INSERT INTO import_chunks (import_id, number, data) VALUES ($1, $2, $3)`, id, number, chunk)
		}
	}
	return id, err
}

// insertImport makes the row of an import that came without an upload.
func insertImport(ctx context.Context, db postgres.DB, owner int64, file File, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		INSERT INTO imports (account_id, name, size, state, created_at) VALUES ($1, $2, $3, 'running', $4) RETURNING id`,
		owner, storableName(file.Name), file.Size, now)
}

func storableName(name string) string { return text.Excerpt(text.Mend(name), 200) }

// SQL for the import i.
const (
	undoable      = `(state = 'done' AND (restored IS NOT NULL OR EXISTS (SELECT FROM import_parts WHERE import_id = i.id)))`
	uploadColumns = `id, name, size, state, choices, progress, failure, created_at, ` + undoable + `, coalesce(undone, '{}')`
)

func selectUpload(ctx context.Context, db postgres.DB, owner, id int64) (Upload, error) {
	return postgres.Row[Upload](ctx, db, `SELECT `+uploadColumns+` FROM imports i WHERE account_id = $1 AND id = $2`, owner, id)
}

func selectImporting(ctx context.Context, db postgres.DB, owner int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM imports WHERE account_id = $1 AND state = 'running')`, owner)
}

func selectChunk(ctx context.Context, db postgres.DB, id, number int64) ([]byte, error) {
	return postgres.Value[[]byte](ctx, db, `SELECT data FROM import_chunks WHERE import_id = $1 AND number = $2`, id, number)
}

func startUpload(ctx context.Context, db postgres.DB, id int64, choices Choices) error {
	return postgres.ExecOne(ctx, db, `UPDATE imports SET state = 'running', choices = $2 WHERE id = $1 AND state = 'waiting'`, id, choices)
}

func updateProgress(ctx context.Context, db postgres.DB, id int64, progress Progress) error {
	return postgres.Exec(ctx, db, `UPDATE imports SET progress = $2 WHERE id = $1`, id, progress)
}

// finishUpload also removes the file.
func finishUpload(ctx context.Context, db postgres.DB, id int64, progress Progress, failure *fault.Error) error {
	return postgres.Exec(ctx, db, `
		WITH removed AS (DELETE FROM import_chunks WHERE import_id = $1)
		UPDATE imports SET progress = $2, failure = $3, state = CASE WHEN $3::jsonb IS NULL THEN 'done' ELSE 'failed' END
		WHERE id = $1 AND state = 'running'`, id, progress, failure)
}

func deleteUpload(ctx context.Context, db postgres.DB, owner, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM imports WHERE account_id = $1 AND id = $2 AND state IN ('waiting', 'failed')`, owner, id)
}

func deleteOldUploads(ctx context.Context, db postgres.DB, unfinished, finished time.Time) error {
	return postgres.Exec(ctx, db, `
		DELETE FROM imports WHERE created_at < CASE WHEN state IN ('done', 'undone') THEN $2::timestamptz ELSE $1 END`, unfinished, finished)
}
