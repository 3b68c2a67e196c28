package photo

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

// OfRecord is SQL for the photos of the record r, which scans into a []Photo.
const OfRecord = `(SELECT json_agg(json_build_object('ID', p.id, 'Width', p.width, 'Height', p.height, 'Alt', p.alt) ORDER BY p.id)
	FROM photos p WHERE p.record_id = r.id)`

func selectVisibleName(ctx context.Context, db postgres.DB, viewer, id int64) (string, error) {
	return postgres.Value[string](ctx, db,
		`SELECT p.name FROM photos p JOIN visible_records($1) r ON r.id = p.record_id WHERE p.id = $2`, viewer, id)
}

func requireVisibleAvatar(ctx context.Context, db postgres.DB, viewer int64, name string) error {
	return postgres.ExecOne(ctx, db,
		`SELECT FROM accounts JOIN visible_accounts($1) USING (id) WHERE avatar = $2 AND avatar <> ''`, viewer, name)
}

// writeChange returns how many photos the record has afterwards.
func writeChange(ctx context.Context, tx pgx.Tx, record int64, c Change) (count int, err error) {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM photos WHERE record_id = $1 AND id = ANY($2)`, record, c.Remove)
	for id, alt := range c.Alts {
		batch.Queue(`UPDATE photos SET alt = $3 WHERE record_id = $1 AND id = $2`, record, id, alt)
	}
	for _, p := range c.Add {
		batch.Queue(`
			INSERT INTO photos (record_id, name, digest, width, height, alt) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (record_id, digest) DO NOTHING`, record, p.Name, p.Digest, p.Width, p.Height, p.Alt)
	}
	batch.Queue(`SELECT count(*) FROM photos WHERE record_id = $1`, record).
		QueryRow(func(row pgx.Row) error { return row.Scan(&count) })
	err = tx.SendBatch(ctx, &batch).Close()
	return count, err
}

// selectInUseSince returns when the database was first migrated, or nil if it has no account.
func selectInUseSince(ctx context.Context, db postgres.DB) (*time.Time, error) {
	return postgres.Value[*time.Time](ctx, db, `SELECT min(tstamp)::timestamptz FROM goose_db_version WHERE EXISTS (SELECT FROM accounts)`)
}

func selectUsed(ctx context.Context, db postgres.DB, names []string) ([]string, error) {
	return postgres.Values[string](ctx, db, `
		SELECT name FROM photos WHERE name = ANY($1)
		UNION ALL SELECT avatar FROM accounts WHERE avatar = ANY($1) AND avatar <> ''
		UNION ALL SELECT unnest(pictures) FROM reports WHERE pictures && $1`, names)
}

// selectNamesOf leaves out the evidence of reports, which the sweep takes once they are purged.
func selectNamesOf(ctx context.Context, db postgres.DB, owner int64) ([]string, error) {
	return postgres.Values[string](ctx, db, `
		SELECT p.name FROM photos p JOIN records r ON r.id = p.record_id WHERE r.account_id = $1
		UNION ALL SELECT avatar FROM accounts WHERE id = $1 AND avatar <> ''
		EXCEPT SELECT unnest(pictures) FROM reports WHERE author_id = $1`, owner)
}
