package search

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// The planner takes a word's grams to be independent, so it thinks that a common word is rare and reads its
// every match. A search therefore walks this many of the newest rows first, and asks the index only for the rest.
const (
	nearRecords   = 3000
	nearPerPerson = 25 // accounts walked for each result that is wanted
)

// Beyond the newest rows, the best plan depends on the words and the category.
const planAfresh = pgx.QueryExecModeCacheDescribe

// matching selects the newest $5 ids below $3 that have the grams $1 and the patterns $2, of those in
// the records r that meet a condition. $4 is nearRecords.
func matching(from, where string) string {
	return `
		WITH edge AS (SELECT coalesce(max(record_id), 0) - $4 AS id FROM record_words WHERE record_id < $3),
		near AS (
			SELECT id FROM (
				SELECT record_id AS id FROM record_words
				WHERE record_id < $3 AND record_id > (TABLE edge) AND words LIKE ALL($2) ORDER BY record_id DESC OFFSET 0) w
			WHERE (SELECT true FROM ` + from + ` WHERE r.id = w.id AND ` + where + `)
			ORDER BY id DESC LIMIT $5),
		far AS (
			SELECT w.record_id FROM record_words w, ` + from + `
			WHERE (SELECT count(*) FROM near) < $5 AND r.id = w.record_id AND ` + where + `
				AND w.grams @> $1 AND w.words LIKE ALL($2) AND w.record_id <= (TABLE edge)
			ORDER BY w.record_id DESC LIMIT $5)
		TABLE near UNION ALL TABLE far ORDER BY 1 DESC LIMIT $5`
}

// withDigests adds to each id that a query selects the digest of its record.
func withDigests(query string) string {
	return `SELECT id, (SELECT ` + record.Digest + ` FROM records r WHERE r.id = found.id) FROM (` + query + `) found ORDER BY id DESC`
}

func selectMatches(ctx context.Context, db postgres.DB, w wanted) ([]record.Admitted, error) {
	return postgres.Rows[record.Admitted](ctx, db,
		withDigests(matching(`visible_records($6) r LEFT JOIN hobbies h ON h.id = r.hobby_id`, `($7 = '' OR h.category = $7)`)),
		planAfresh, ngram.Query(w.folded), ngram.Patterns(w.folded), w.before, nearRecords, w.limit, w.viewer, w.category)
}

// selectResult goes by the audience alone, so that a restored account's records are among the candidates.
func selectResult(ctx context.Context, db postgres.DB, folded string) (result, error) {
	return postgres.Row[result](ctx, db,
		`SELECT pg_current_snapshot()::text, ARRAY(`+matching(`records r`, `r.audience = 'public'`)+`)`,
		planAfresh, ngram.Query(folded), ngram.Patterns(folded), noBound, nearRecords, cachedIDs)
}

// selectMine reads through the viewer's own records, however many the site has.
func selectMine(ctx context.Context, db postgres.DB, w wanted) ([]record.Admitted, error) {
	return postgres.Rows[record.Admitted](ctx, db, withDigests(`
		SELECT id FROM (SELECT id, hobby_id FROM visible_records($1) WHERE account_id = $1 AND id < $3 ORDER BY id DESC OFFSET 0) r
		WHERE ($5 = '' OR hobby_id IN (SELECT id FROM hobbies WHERE account_id = $1 AND category = $5)) AND $6::bigint IN (0, hobby_id)
			AND (SELECT words LIKE ALL($2) FROM record_words WHERE record_id = r.id)
		ORDER BY id DESC LIMIT $4`), w.viewer, ngram.Patterns(w.folded), w.before, w.limit, w.category, w.hobby)
}

// candidates is records that no cached result has, and the id down to which it and the result are both complete.
type candidates struct {
	IDs   []int64
	Floor int64
}

// So many of the newest records of each of a viewer's clubs are candidates.
const ofEachClub = 300

// selectOfClubs includes what the clubs' indexes have yet to take in.
func selectOfClubs(ctx context.Context, db postgres.DB, w wanted, floor int64) (candidates, error) {
	return postgres.Row[candidates](ctx, db, `
		WITH newest AS (
			SELECT club, s.* FROM unnest(clubs_of($1)) club, LATERAL (
				SELECT record_id, row_number() OVER (ORDER BY record_id DESC) = $4 AS last FROM club_records
				WHERE club_id = club AND record_id >= $2 AND record_id < $3 ORDER BY record_id DESC LIMIT $4) s)
		SELECT ARRAY(SELECT record_id FROM newest UNION ALL SELECT record_id FROM club_outbox WHERE club_id = ANY((SELECT clubs_of($1))::bigint[])),
			coalesce((SELECT max(record_id) FROM newest WHERE last), $2)`, w.viewer, floor, w.before, ofEachClub)
}

type checked struct {
	admitted []record.Admitted
	changes  int
}

func scanChecked(row pgx.CollectableRow) (c checked, err error) {
	var pairs []int64
	err = row.Scan(&pairs, &c.changes)
	for pair := range slices.Chunk(pairs, 2) {
		c.admitted = append(c.admitted, record.Admitted{ID: pair[0], Digest: pair[1]})
	}
	return c, err
}

// selectChecked takes as candidates the cached ids, some others, the records written since, and whatever else the visibility rule lets
// the viewer see of their own and of the people whom they follow. It checks them from the newest until it has enough,
// so its cost does not grow with the site.
// A cached id's words need no second look unless it is among the changes.
func selectChecked(ctx context.Context, db postgres.DB, cached result, others candidates, w wanted) (checked, error) {
	return postgres.CollectOne(ctx, db, scanChecked, `
		WITH changed AS (
			SELECT record_id FROM search_changes
			WHERE written_by >= pg_snapshot_xmin($2::text::pg_snapshot) AND written_by < pg_snapshot_xmax(pg_current_snapshot())
				AND NOT pg_visible_in_snapshot(written_by, $2::text::pg_snapshot)),
		circle AS (
			SELECT a.* FROM (SELECT $1::bigint UNION ALL SELECT followee_id FROM follows WHERE follower_id = $1) near (id),
				LATERAL (SELECT id AS account_id, reach FROM visible_accounts($1) WHERE id = near.id OFFSET 0) a
			WHERE reach <> 'public'),
		candidates (id, matched) AS (
			SELECT unnest($3::bigint[]), true
			UNION ALL SELECT unnest($8::bigint[]), false
			UNION ALL SELECT record_id, false FROM changed
			UNION ALL SELECT unnest(ARRAY(
				SELECT id FROM records
				WHERE account_id = c.account_id AND audience <> 'public' AND audience <= c.reach AND id >= $4 AND id < $5)), false
			FROM circle c)
		SELECT ARRAY(
			SELECT ARRAY[id, digest] FROM (
				SELECT id, CASE WHEN matched OR (SELECT words LIKE ALL($6) FROM record_words WHERE record_id = c.id)
					THEN (SELECT `+record.Digest+` FROM visible_records($1) r WHERE r.id = c.id) END AS digest
				FROM (SELECT DISTINCT ON (id) * FROM candidates WHERE id >= $4 AND id < $5 ORDER BY id DESC, matched) c
				ORDER BY id DESC OFFSET 0) seen
			WHERE digest IS NOT NULL ORDER BY id DESC LIMIT $7),
		(SELECT count(*) FROM changed)`,
		w.viewer, cached.Snapshot, cached.IDs, others.Floor, w.before, ngram.Patterns(w.folded), w.limit, others.IDs)
}

// deleteOldChanges goes by the database's clock, as the triggers do.
func deleteOldChanges(ctx context.Context, db postgres.DB) error {
	return postgres.Exec(ctx, db, `DELETE FROM search_changes WHERE written_at < now() - $1::interval`, changesKeptFor)
}

// selectPeople looks at the exact username, the newest accounts and the index in turn, and stops when it has enough.
// An ORDER BY would read all three. They come in this order because a plan that scans a CTE is never parallel.
func selectPeople(ctx context.Context, db postgres.DB, w wanted, usernameKey string) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		WITH exact AS (SELECT id FROM accounts WHERE username_key = $6),
		edge AS (SELECT coalesce(max(account_id), 0) - $8 AS id FROM account_words WHERE account_id < $4)
		SELECT id FROM (
			SELECT id, true AS first FROM exact WHERE $7
			UNION ALL (
				SELECT account_id, false FROM account_words
				WHERE account_id < $4 AND account_id > (TABLE edge) AND words LIKE ALL($3) ORDER BY account_id DESC OFFSET 0)
			UNION ALL (
				SELECT account_id, false FROM (SELECT * FROM account_words WHERE grams @> $2 OFFSET 0) w
				WHERE account_id <= (TABLE edge) AND words LIKE ALL($3) ORDER BY account_id DESC OFFSET 0)
			OFFSET 0) found
		WHERE (first OR id IS DISTINCT FROM (TABLE exact)) AND (SELECT true FROM visible_accounts($1) a WHERE a.id = found.id)
		LIMIT $5`,
		w.viewer, ngram.NameQuery(w.folded), ngram.Patterns(w.folded), w.before, w.limit, usernameKey, w.before == noBound, nearPerPerson*w.limit)
}
