package photo

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

// keyLength is how much of a picture's random name is its Key, as in JSON.
const keyLength = 12

// JSON is SQL for the photo p, which scans into a Photo.
const JSON = `json_build_object('ID', p.id, 'Width', p.width, 'Height', p.height, 'Alt', p.alt, 'Kind', split_part(p.name, '-', 2), 'Key', left(p.name, 12))`

// OfRecord is SQL for the photos of the record r, which scans into a []Photo.
const OfRecord = `(SELECT json_agg(` + JSON + ` ORDER BY p.id) FROM photos p WHERE p.record_id = r.id)`

func selectVisibleName(ctx context.Context, db postgres.DB, viewer, id int64) (string, error) {
	return postgres.Value[string](ctx, db,
		`SELECT p.name FROM photos p JOIN visible_records($1) r ON r.id = p.record_id WHERE p.id = $2`, viewer, id)
}

func requireVisibleAvatar(ctx context.Context, db postgres.DB, viewer int64, name string) error {
	return postgres.ExecOne(ctx, db,
		`SELECT FROM accounts JOIN visible_accounts($1) USING (id) WHERE avatar = $2 AND avatar <> ''`, viewer, name)
}

func editPhotos(ctx context.Context, tx pgx.Tx, record int64, c Change) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM photos WHERE record_id = $1 AND id = ANY($2)`, record, c.Remove)
	for id, alt := range c.Alts {
		batch.Queue(`UPDATE photos SET alt = $3 WHERE record_id = $1 AND id = $2`, record, id, alt)
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// insertPhotos returns how many photos the record had before, and has afterwards.
func insertPhotos(ctx context.Context, tx pgx.Tx, record int64, photos []Stored) (before, after int, err error) {
	var batch pgx.Batch
	count := func(into *int) {
		batch.Queue(`SELECT count(*) FROM photos WHERE record_id = $1`, record).QueryRow(func(row pgx.Row) error { return row.Scan(into) })
	}
	count(&before)
	for _, p := range photos {
		batch.Queue(`
			INSERT INTO photos (record_id, name, digest, width, height, alt) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (record_id, digest) DO NOTHING`, record, p.Name, p.Digest, p.Width, p.Height, p.Alt)
	}
	count(&after)
	err = tx.SendBatch(ctx, &batch).Close()
	return before, after, err
}
