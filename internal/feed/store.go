package feed

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/rank"
	"pastime/internal/record"
)

// A common category is best found by walking the feed, and a rare one through its hobbies.
const planAfresh = pgx.QueryExecModeCacheDescribe

// endOfTime stands for rank.Start's score, which is beyond what PostgreSQL can hold as a time.
var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro()

func (c Cursor) time() time.Time { return time.UnixMicro(min(c.Last.Score, endOfTime)) }

func selectRecent(ctx context.Context, db postgres.DB, q Query, except []int64, unranked bool) ([]rank.Entry, error) {
	return postgres.Rows[rank.Entry](ctx, db, `
		SELECT r.id, (extract(epoch FROM `+record.SharedAt+`) * 1000000)::bigint
		FROM visible_records(0) r LEFT JOIN hobbies h ON h.id = r.hobby_id
		WHERE r.audience = 'public' AND (`+record.SharedAt+`, r.id) < ($1, $2) AND ($6 = '' OR h.category = $6)
			AND r.id <> ALL(coalesce($3::bigint[], '{}'))
			AND NOT ($4 AND coalesce((SELECT score FROM ranking_scores WHERE record_id = r.id), 0) > 0)
		ORDER BY `+record.SharedAt+` DESC, r.id DESC LIMIT $5`,
		planAfresh, q.After.time(), q.After.Last.RecordID, except, unranked, runSize, q.Category)
}

// selectFollowing merges each followed person's latest, so its cost goes with the follows and not with the site.
func selectFollowing(ctx context.Context, db postgres.DB, viewer int64, q Query) ([]rank.Entry, error) {
	return postgres.Rows[rank.Entry](ctx, db, `
		SELECT r.id, (extract(epoch FROM r.at) * 1000000)::bigint
		FROM follows f, LATERAL (
			SELECT id, `+record.SharedAt+` AS at FROM visible_records_of($1, f.followee_id) r
			WHERE account_id = f.followee_id AND (`+record.SharedAt+`, id) < ($2, $3)
				AND ($5 = '' OR (SELECT category FROM hobbies WHERE id = r.hobby_id) = $5)
			ORDER BY at DESC, id DESC LIMIT $4) r
		WHERE f.follower_id = $1
		ORDER BY r.at DESC, r.id DESC LIMIT $4`, viewer, q.After.time(), q.After.Last.RecordID, runSize, q.Category)
}

func selectHotOfCategory(ctx context.Context, db postgres.DB, q Query, limit int) ([]rank.Entry, error) {
	return postgres.Rows[rank.Entry](ctx, db, `
		SELECT s.record_id, s.score
		FROM ranking_scores s JOIN records r ON r.id = s.record_id JOIN hobbies h ON h.id = r.hobby_id
		WHERE s.score > 0 AND (s.score, s.record_id) < ($1::bigint, $2) AND h.category = $3
		ORDER BY s.score DESC, s.record_id DESC LIMIT $4`, planAfresh, q.After.Last.Score, q.After.Last.RecordID, q.Category, limit)
}

func selectViewed(ctx context.Context, db postgres.DB, q Query, first day.Date, limit int) ([]rank.Entry, error) {
	return postgres.Rows[rank.Entry](ctx, db, `
		SELECT v.record_id, v.views
		FROM record_views v JOIN records r ON r.id = v.record_id LEFT JOIN hobbies h ON h.id = r.hobby_id
		WHERE v.period <> 'all' AND v.period = $1 AND v.first_day = $2 AND (v.views, v.record_id) < ($3, $4)
			AND r.audience = 'public' AND ($5 = '' OR h.category = $5)
		ORDER BY v.views DESC, v.record_id DESC LIMIT $6`,
		planAfresh, q.Period, first, q.After.Last.Score, q.After.Last.RecordID, q.Category, limit)
}
