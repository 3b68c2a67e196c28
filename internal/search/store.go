package search

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// The index cannot stop early: it reads a word's every match. So a search first walks the newest rows, where a common word
// soon fills a page, and asks the index only for the rest. The planner cannot tell a common word, as it takes its grams to be independent.
const (
	nearRecords   = "3000" // walked for a common word
	nearOwn       = "500"  // of the viewer's own, walked for a rare one
	nearPerPerson = 25     // accounts walked for each result that is wanted

	hasWords = `words LIKE ALL((SELECT $2::text[])::text[])`
	// isCommon is SQL for whether any of the newest 200 records below $3 has the words.
	isCommon = `EXISTS (SELECT FROM (SELECT words FROM record_words WHERE record_id < $3 ORDER BY record_id DESC LIMIT 200) newest WHERE ` + hasWords + `)`
)

// route is where a search walks: edge selects the id down to which it does, and walk the matches above that, the newest first.
type route struct{ edge, walk string }

var (
	throughAll = route{
		`SELECT coalesce(max(record_id), 0) - CASE WHEN ` + isCommon + ` THEN ` + nearRecords + ` ELSE 0 END FROM record_words WHERE record_id < $3`,
		`SELECT record_id FROM record_words WHERE record_id < $3 AND record_id > (TABLE edge) AND ` + hasWords + ` ORDER BY record_id DESC`,
	}
	// A common word has more matches on the site than one person has records, so all of theirs are walked.
	throughOwn = route{
		`SELECT coalesce((SELECT id FROM records WHERE account_id = $5 AND id < $3 AND NOT ` + isCommon + ` ORDER BY id DESC OFFSET ` + nearOwn + ` LIMIT 1), 0)`,
		`SELECT id FROM (SELECT id FROM records WHERE account_id = $5 AND id < $3 AND id > (TABLE edge) ORDER BY id DESC OFFSET 0) own
			WHERE (SELECT ` + hasWords + ` FROM record_words WHERE record_id = own.id)`,
	}
)

// matching selects the newest $4 ids below $3 that have the grams $1 and the patterns $2, each with what a query makes of its record found.id.
// It leaves out those of which that makes nothing. An ORDER BY would read both parts; they come in order because a plan that scans a CTE is never parallel.
// The planner is not shown the words or the limit, so it keeps one plan for all searches.
func (r route) matching(admit string) string {
	return `
		WITH edge AS MATERIALIZED (` + r.edge + `)
		SELECT * FROM (
			SELECT id, (` + admit + `) AS admitted FROM (
				(` + r.walk + ` OFFSET 0)
				UNION ALL (
					SELECT record_id FROM (SELECT record_id, words FROM record_words WHERE grams @> (SELECT $1::int[]) OFFSET 0) w
					WHERE (TABLE edge) > 0 AND record_id <= (TABLE edge) AND ` + hasWords + ` ORDER BY record_id DESC OFFSET 0)
				OFFSET 0) found (id) OFFSET 0) checked
		WHERE admitted IS NOT NULL LIMIT (SELECT $4::int)`
}

// digestIfWanted is for the viewer $5, the category $6, the author $7 and the hobby $8. Each but the viewer may be left empty.
const digestIfWanted = `
	SELECT ` + record.Digest + ` FROM visible_records($5) r
	WHERE r.id = found.id AND ($6 = '' OR $6 = (SELECT category FROM hobbies WHERE id = r.hobby_id)) AND $7::bigint IN (0, account_id) AND $8::bigint IN (0, hobby_id)`

func selectMatches(ctx context.Context, db postgres.DB, w wanted) ([]record.Admitted, error) {
	through, author := throughAll, int64(0)
	if w.mine {
		through, author = throughOwn, w.viewer
	}
	return postgres.Rows[record.Admitted](ctx, db, through.matching(digestIfWanted),
		ngram.Query(w.folded), ngram.Patterns(w.folded), w.before, w.limit, w.viewer, w.category, author, w.hobby)
}

// selectResult goes by the audience alone, so that a restored account's records are among the candidates.
func selectResult(ctx context.Context, db postgres.DB, folded string) (result, error) {
	return postgres.Row[result](ctx, db, `
		SELECT pg_current_snapshot()::text, ARRAY(SELECT id FROM (`+throughAll.matching(`SELECT true FROM records WHERE id = found.id AND audience = 'public'`)+`) public)`,
		ngram.Query(folded), ngram.Patterns(folded), noBound, cachedIDs)
}

// ofEach is how many of the newest records of each of a viewer's friends and clubs, and of their own, are candidates.
const ofEach = "200"

type checked struct {
	admitted []record.Admitted
	floor    int64 // down to which the candidates were complete
	changes  int
}

func scanChecked(row pgx.CollectableRow) (c checked, err error) {
	var pairs []int64
	err = row.Scan(&pairs, &c.floor, &c.changes)
	for pair := range slices.Chunk(pairs, 2) {
		c.admitted = append(c.admitted, record.Admitted{ID: pair[0], Digest: pair[1]})
	}
	return c, err
}

// selectChecked takes as candidates the cached ids, the records written since, and the newest of whatever else the visibility rule lets
// the viewer see: of their own, of those who follow them back, and of their clubs, with what the clubs' indexes have yet to take in.
// It checks them from the newest until it has enough, so its cost grows neither with the site nor with anyone's history.
// A cached id's words need no second look unless it is among the changes.
func selectChecked(ctx context.Context, db postgres.DB, cached result, w wanted) (checked, error) {
	var ofClubs string
	if w.inClub {
		ofClubs = `
			UNION ALL SELECT ARRAY(
				SELECT record_id FROM club_records WHERE club_id = club AND record_id >= $4 AND record_id < $5 ORDER BY record_id DESC LIMIT ` + ofEach + `)
			FROM unnest(clubs_of($1)) club
			UNION ALL SELECT ARRAY[record_id] FROM club_outbox WHERE club_id = ANY((SELECT clubs_of($1))::bigint[])`
	}
	return postgres.CollectOne(ctx, db, scanChecked, `
		WITH changed AS (
			SELECT record_id FROM search_changes
			WHERE written_by >= pg_snapshot_xmin($2::text::pg_snapshot) AND written_by < pg_snapshot_xmax(pg_current_snapshot())
				AND NOT pg_visible_in_snapshot(written_by, $2::text::pg_snapshot)),
		others (ids) AS (
			SELECT ARRAY(
				SELECT id FROM records WHERE account_id = a.id AND audience <> 'public' AND audience <= a.reach AND id >= $4 AND id < $5 ORDER BY id DESC LIMIT `+ofEach+`)
			FROM (
				SELECT $1::bigint UNION ALL SELECT followee_id FROM follows f
				WHERE follower_id = $1 AND EXISTS (SELECT FROM follows WHERE follower_id = f.followee_id AND followee_id = $1)) near (id),
				LATERAL (SELECT * FROM visible_accounts($1) WHERE id = near.id OFFSET 0) a
			WHERE reach <> 'public' `+ofClubs+`),
		floor AS (SELECT coalesce(max(ids[`+ofEach+`]), $4) FROM others),
		candidates (id, matched) AS (
			SELECT unnest($3::bigint[]), true
			UNION ALL SELECT record_id, false FROM changed
			UNION ALL SELECT unnest(ids), false FROM others)
		SELECT ARRAY(
			SELECT ARRAY[id, digest] FROM (
				SELECT id, CASE WHEN matched OR (SELECT words LIKE ALL($6) FROM record_words WHERE record_id = c.id)
					THEN (SELECT `+record.Digest+` FROM visible_records($1) r WHERE r.id = c.id) END AS digest
				FROM (SELECT DISTINCT ON (id) * FROM candidates WHERE id >= (TABLE floor) AND id < $5 ORDER BY id DESC, matched) c
				ORDER BY id DESC OFFSET 0) seen
			WHERE digest IS NOT NULL ORDER BY id DESC LIMIT $7),
		(TABLE floor), (SELECT count(*) FROM changed)`,
		w.viewer, cached.Snapshot, cached.IDs, cached.floor(), w.before, ngram.Patterns(w.folded), w.limit)
}

// tidyIndex files the words that the index has set aside, as until then every search that asks it reads them all.
func tidyIndex(ctx context.Context, db postgres.DB) error {
	return postgres.Exec(ctx, db, `SELECT gin_clean_pending_list('record_words_by_gram')`)
}

// deleteOldChanges goes by the database's clock, as the triggers do.
func deleteOldChanges(ctx context.Context, db postgres.DB) error {
	return postgres.Exec(ctx, db, `DELETE FROM search_changes WHERE written_at < now() - $1::interval`, changesKeptFor)
}

// selectPeople looks at the exact username, the newest accounts and the index in turn, and stops when it has enough.
// They come in order as the parts of matching do.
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
