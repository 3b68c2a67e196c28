package demo

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/viewcount"
)

const (
	viewedDays    = 30
	viewedEachDay = 300
)

// fillViews gives each recent day's most cheered records a few views for each cheer.
func fillViews(ctx context.Context, tx pgx.Tx, now time.Time) error {
	type row struct{ Record, Views int64 }
	for d, today := day.Of(now.UTC())-viewedDays, day.Of(now.UTC()); d <= today; d++ {
		rows, err := postgres.Rows[row](ctx, tx, `
			SELECT record_id, 3 * count(*) + record_id % 4 FROM reactions WHERE counted AND created_at >= $1 AND created_at < $2
			GROUP BY record_id ORDER BY 2 DESC, 1 LIMIT $3`, d.Time(), (d + 1).Time(), viewedEachDay)
		if err != nil {
			return err
		}
		views := make(map[int64]int64, len(rows))
		for _, r := range rows {
			views[r.Record] = r.Views
		}
		if err := viewcount.Add(ctx, tx, d, views); err != nil {
			return err
		}
	}
	return nil
}
