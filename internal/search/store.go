package search

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// A rare word is best found through its grams, and a common one by walking back from the newest row.
const planAfresh = pgx.QueryExecModeCacheDescribe

func selectMatches(ctx context.Context, db postgres.DB, w wanted) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT w.record_id FROM record_words w JOIN visible_records($1) r ON r.id = w.record_id
		LEFT JOIN hobbies h ON h.id = r.hobby_id
		WHERE w.grams @> $2 AND w.words LIKE ALL($3) AND w.record_id < $4
			AND (NOT $6 OR r.account_id = $1) AND ($7 = '' OR h.category = $7)
		ORDER BY w.record_id DESC LIMIT $5`,
		planAfresh, w.viewer, ngram.Query(w.folded), patterns(w.folded), w.before, w.limit, w.mine, w.category)
}

// selectResult goes by the audience alone, so that a restored account's records are among the candidates.
func selectResult(ctx context.Context, db postgres.DB, folded string) (result, error) {
	return postgres.Row[result](ctx, db, `
		SELECT pg_current_snapshot()::text, ARRAY(
			SELECT w.record_id FROM record_words w JOIN records r ON r.id = w.record_id
			WHERE w.grams @> $1 AND w.words LIKE ALL($2) AND r.audience = 'public'
			ORDER BY w.record_id DESC LIMIT $3)`, planAfresh, ngram.Query(folded), patterns(folded), cachedIDs)
}

type checkedRow struct {
	IDs     []int64
	Changes int
}

// selectChecked takes as candidates the cached ids, the records written since, and what is not public of the viewer
// and their friends. It checks them from the newest until it has enough, so its cost does not grow with the site.
func selectChecked(ctx context.Context, db postgres.DB, cached result, w wanted) (checkedRow, error) {
	return postgres.Row[checkedRow](ctx, db, `
		WITH changed AS (
			SELECT record_id FROM search_changes
			WHERE written_by >= pg_snapshot_xmin($2::text::pg_snapshot) AND written_by < pg_snapshot_xmax(pg_current_snapshot())
				AND NOT pg_visible_in_snapshot(written_by, $2::text::pg_snapshot)),
		circle (account_id, reach) AS (
			SELECT $1::bigint, 'private'::audience
			UNION ALL
			SELECT followee_id, 'friends' FROM follows f WHERE follower_id = $1
				AND EXISTS (SELECT FROM follows WHERE follower_id = f.followee_id AND followee_id = $1)),
		candidates (id) AS (
			SELECT unnest($3::bigint[])
			UNION SELECT record_id FROM changed
			UNION SELECT unnest(ARRAY(
				SELECT id FROM records
				WHERE account_id = c.account_id AND audience <> 'public' AND audience <= c.reach AND id >= $4 AND id < $5))
			FROM circle c)
		SELECT ARRAY(
			SELECT id FROM (SELECT id FROM candidates WHERE id >= $4 AND id < $5 ORDER BY id DESC OFFSET 0) c
			WHERE CASE WHEN (SELECT words LIKE ALL($6) FROM record_words WHERE record_id = c.id)
				THEN (SELECT true FROM visible_records($1) r WHERE r.id = c.id) END
			ORDER BY id DESC LIMIT $7),
		(SELECT count(*) FROM changed)`,
		w.viewer, cached.Snapshot, cached.IDs, cached.floor(), w.before, patterns(w.folded), w.limit)
}

// deleteOldChanges goes by the database's clock, as the triggers do.
func deleteOldChanges(ctx context.Context, db postgres.DB) error {
	return postgres.Exec(ctx, db, `DELETE FROM search_changes WHERE written_at < now() - $1::interval`, changesKeptFor)
}

func selectPeople(ctx context.Context, db postgres.DB, w wanted, usernameKey string) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT id FROM (
			SELECT id, 0 AS place FROM accounts JOIN visible_accounts($1) USING (id) WHERE username_key = $6 AND $7
			UNION ALL
			(SELECT account_id, 1 FROM account_words w
			WHERE grams @> name_grams($2) AND words LIKE ALL($3) AND account_id < $4
				AND account_id IS DISTINCT FROM (SELECT id FROM accounts WHERE username_key = $6)
				AND (SELECT true FROM visible_accounts($1) a WHERE a.id = w.account_id)
			ORDER BY account_id DESC LIMIT $5)
		) found ORDER BY place, id DESC LIMIT $5`,
		planAfresh, w.viewer, w.folded, patterns(w.folded), w.before, w.limit, usernameKey, w.before == noBound)
}

var literally = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// patterns returns a LIKE pattern for each word.
func patterns(folded string) []string {
	words := strings.Fields(folded)
	for i, word := range words {
		words[i] = "%" + literally.Replace(word) + "%"
	}
	return words
}
