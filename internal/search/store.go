package search

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// selectMatches is planned afresh each time: a rare word is best found through its grams,
// and a common one by walking back from the newest record.
func selectMatches(ctx context.Context, db postgres.DB, viewer int64, folded string, before int64, limit int) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT w.record_id FROM record_words w JOIN visible_records($1) r ON r.id = w.record_id
		WHERE w.grams @> $2 AND w.words LIKE ALL($3) AND w.record_id < $4
		ORDER BY w.record_id DESC LIMIT $5`,
		pgx.QueryExecModeCacheDescribe, viewer, ngram.Query(folded), patterns(folded), before, limit)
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
