package feed

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
	"pastime/internal/rank"
)

// endOfTime stands for rank.Start's score, which is beyond what PostgreSQL can hold as a time.
var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro()

func (c Cursor) time() time.Time { return time.UnixMicro(min(c.Last.Score, endOfTime)) }

func selectRecent(ctx context.Context, db postgres.DB, q Query, except []int64, unranked bool) ([]rank.Entry, error) {
	return postgres.Rows[rank.Entry](ctx, db, `
		SELECT r.id, (extract(epoch FROM r.created_at) * 1000000)::bigint
		FROM visible_records(0) r
		WHERE r.audience = 'public' AND (r.created_at, r.id) < ($1, $2)
			AND r.id <> ALL(coalesce($3::bigint[], '{}'))
			AND NOT ($4 AND coalesce((SELECT score FROM ranking_scores WHERE record_id = r.id), 0) > 0)
		ORDER BY r.created_at DESC, r.id DESC LIMIT $5`,
		q.After.time(), q.After.Last.RecordID, except, unranked, batchSize)
}
