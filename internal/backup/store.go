package backup

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

// takeTables lists and locks the tables that hold the site's data, and makes COPY's text the same on every server.
// Of the migrators' and the queue's tables only the jobs are data.
func takeTables(ctx context.Context, tx pgx.Tx, mode string) ([]Table, error) {
	tables, err := postgres.Rows[Table](ctx, tx, `
		SELECT c.relname::text, array_agg(a.attname::text ORDER BY a.attnum), 0
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
		WHERE c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND c.relkind = 'r'
			AND c.relname <> 'goose_db_version' AND (c.relname NOT LIKE 'river\_%' OR c.relname = 'river_job')
			AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
		GROUP BY c.relname ORDER BY c.relname`)
	if err != nil {
		return nil, err
	}
	return tables, postgres.Exec(ctx, tx, `
		SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
		SET LOCAL client_encoding = UTF8; SET LOCAL statement_timeout = 0;
		LOCK `+namesOf(tables)+` IN `+mode+` MODE`)
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

func namesOf(tables []Table) string {
	names := make([]string, len(tables))
	for i, table := range tables {
		names[i] = quote(table.Name)
	}
	return strings.Join(names, ", ")
}

func (t Table) withColumns() string {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = quote(column)
	}
	return quote(t.Name) + " (" + strings.Join(columns, ", ") + ")"
}

func copyOut(ctx context.Context, tx pgx.Tx, table Table, to io.Writer) (rows int64, err error) {
	tag, err := tx.Conn().PgConn().CopyTo(ctx, to, "COPY "+table.withColumns()+" TO STDOUT")
	return tag.RowsAffected(), err
}

func copyIn(ctx context.Context, tx pgx.Tx, table Table, archive fs.FS) error {
	rows, err := archive.Open(tablesFolder + table.Name)
	if err != nil {
		return err
	}
	defer rows.Close()
	tag, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+table.withColumns()+" FROM STDIN")
	if err == nil && tag.RowsAffected() != table.Rows {
		return fmt.Errorf("%d rows of %d: %w", tag.RowsAffected(), table.Rows, ErrDamaged)
	}
	return err
}

// selectSequences reads outside the snapshot, so no row in it has a higher number.
func selectSequences(ctx context.Context, db postgres.DB) ([]Sequence, error) {
	return postgres.Rows[Sequence](ctx, db, `
		SELECT sequencename::text, last_value FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL
			AND sequencename NOT LIKE 'goose\_%' AND (sequencename NOT LIKE 'river\_%' OR sequencename = 'river_job_id_seq')
		ORDER BY 1`)
}

type site struct {
	ID           string `json:"id"`
	RestoredFrom string `json:"restored_from"`
	BackupDir    string `json:"backup_dir"`
	BackupKeep   int    `json:"backup_keep"`
}

// selectSite also reads an older schema, which has only the id.
func selectSite(ctx context.Context, db postgres.DB) (site, error) {
	return postgres.Value[site](ctx, db, `SELECT to_jsonb(site) FROM site`)
}

func noteNightly(ctx context.Context, db postgres.DB, s site) error {
	return postgres.Exec(ctx, db, `UPDATE site SET backup_dir = $1, backup_keep = $2`, s.BackupDir, s.BackupKeep)
}

// noteRestore also forgets the original's backups, which are not this site's.
func noteRestore(ctx context.Context, db postgres.DB, seal string) error {
	return postgres.Exec(ctx, db, `
		WITH forgotten AS (DELETE FROM job_runs WHERE name = 'backup')
		UPDATE site SET restored_from = $1, backup_dir = '', backup_keep = 0`, seal)
}

// hasAccounts is how an empty site is told: one that has merely run has rows of its own, such as its jobs.
func hasAccounts(ctx context.Context, db postgres.DB) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM accounts)`)
}

func requireEmpty(ctx context.Context, db postgres.DB) error {
	used, err := hasAccounts(ctx, db)
	if used {
		return ErrNotEmpty
	}
	return err
}

// disarm empties the tables and takes their foreign keys and triggers off, so that they load in any order and
// nothing is counted twice. It returns the SQL that puts those back. Owning the tables is enough for both.
func disarm(ctx context.Context, tx pgx.Tx, tables []Table) (rearm string, err error) {
	type scripts struct{ Off, On string }
	s, err := postgres.Row[scripts](ctx, tx, `
		WITH ours AS (SELECT unnest(string_to_array($1, ', '))::regclass AS oid)
		SELECT coalesce(string_agg(undo, ';'), ''), coalesce(string_agg(redo, ';'), '') FROM (
			SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS undo,
				format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS redo
			FROM pg_constraint WHERE contype = 'f' AND conrelid IN (TABLE ours)
			UNION ALL
			SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
				format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
			FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O' AND tgrelid IN (TABLE ours)
		) statements`, namesOf(tables))
	if err != nil {
		return "", err
	}
	return s.On + "; ANALYZE " + namesOf(tables), postgres.Exec(ctx, tx, s.Off+"; TRUNCATE "+namesOf(tables))
}

func setSequences(ctx context.Context, tx pgx.Tx, sequences []Sequence) error {
	for _, sequence := range sequences {
		if err := postgres.Exec(ctx, tx, `SELECT setval($1::text::regclass, $2)`, quote(sequence.Name), sequence.Last); err != nil {
			return err
		}
	}
	return nil
}

// renew gives the site a new id. The devices go, as their tokens lived under the old one.
func renew(ctx context.Context, tx pgx.Tx) error {
	return postgres.Exec(ctx, tx, `UPDATE site SET id = right(gen_random_uuid()::text, 12); DELETE FROM devices`)
}
