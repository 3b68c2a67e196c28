package photo

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

func insertPicture(ctx context.Context, db postgres.DB, owner int64, p Stored) error {
	return postgres.NotFound(postgres.Exec(ctx, db,
		`INSERT INTO pictures (name, site, account_id, bytes) SELECT $1, id, $2, $3 FROM site`, p.Name, owner, p.Bytes))
}

// noteUnused starts the wait of each picture that no row names, and ends it for one whose row has arrived since.
func noteUnused(ctx context.Context, db postgres.DB, now time.Time) error {
	return postgres.Exec(ctx, db, `
		UPDATE pictures p SET unused_since = CASE WHEN used.name IS NULL THEN $1::timestamptz END
		FROM pictures noted LEFT JOIN (
			SELECT name FROM photos UNION SELECT avatar FROM accounts UNION SELECT picture FROM clubs UNION SELECT unnest(pictures) FROM reports) used USING (name)
		WHERE noted.name = p.name AND (used.name IS NULL) = (p.unused_since IS NULL)`, now)
}

func selectUnused(ctx context.Context, db postgres.DB, since time.Time, exceptSites []string) ([]string, error) {
	return postgres.Values[string](ctx, db, `SELECT name FROM pictures WHERE unused_since <= $1 AND site <> ALL($2)`, since, exceptSites)
}

func selectUnusedAmong(ctx context.Context, db postgres.DB, names []string) ([]string, error) {
	return postgres.Values[string](ctx, db, `
		SELECT unnest($1::text[]) EXCEPT SELECT name FROM photos WHERE name = ANY($1)
		EXCEPT SELECT avatar FROM accounts WHERE avatar = ANY($1) AND avatar <> '' EXCEPT SELECT picture FROM clubs`, names)
}

func selectUnmeasured(ctx context.Context, db postgres.DB) ([]string, error) {
	return postgres.Values[string](ctx, db, `SELECT name FROM pictures WHERE bytes IS NULL`)
}

// selectSizes finds none in a database that has yet to be migrated, which the doctor also examines.
func selectSizes(ctx context.Context, db postgres.DB) (map[string]int64, error) {
	if noted, err := postgres.Value[bool](ctx, db, `SELECT to_regclass('pictures') IS NOT NULL`); !noted {
		return nil, err
	}
	return postgres.Value[map[string]int64](ctx, db, `SELECT json_object_agg(name, bytes) FROM pictures WHERE bytes IS NOT NULL`)
}

func updateSizes(ctx context.Context, db postgres.DB, sizes map[string]int64) error {
	return postgres.Exec(ctx, db, `UPDATE pictures SET bytes = value::bigint FROM json_each_text($1) WHERE name = key`, sizes)
}

func deletePictures(ctx context.Context, db postgres.DB, names []string) error {
	return postgres.Exec(ctx, db, `DELETE FROM pictures WHERE name = ANY($1)`, names)
}

func selectEarlierSites(ctx context.Context, db postgres.DB) ([]string, error) {
	return postgres.Values[string](ctx, db, `SELECT DISTINCT site FROM pictures WHERE site <> (SELECT id FROM site)`)
}

// selectNamesOf leaves out the evidence of reports, which the sweep takes once they are purged, and the pictures of clubs, which stay theirs.
func selectNamesOf(ctx context.Context, db postgres.DB, owner int64, exceptSites []string) ([]string, error) {
	return postgres.Values[string](ctx, db, `
		SELECT name FROM pictures WHERE account_id = $1 AND site <> ALL($2)
		EXCEPT SELECT unnest(pictures) FROM reports WHERE author_id = $1 OR target = 'club' EXCEPT SELECT picture FROM clubs`, owner, exceptSites)
}
