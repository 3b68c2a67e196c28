package hobby

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

func hasRecords(ctx context.Context, db postgres.DB, owner int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM records WHERE account_id = $1)`, owner)
}

func countRecords(ctx context.Context, db postgres.DB, hobby int64) (int, error) {
	return postgres.Value[int](ctx, db, `SELECT count(*) FROM records WHERE hobby_id = $1`, hobby)
}

func hasRecordsBefore(ctx context.Context, db postgres.DB, hobby int64, d day.Date) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM records WHERE hobby_id = $1 AND day < $2)`, hobby, d)
}

func replaceGoals(ctx context.Context, db postgres.DB, hobby int64, goals []PastGoal) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM past_goals WHERE hobby_id = $1`, hobby)
	for _, goal := range goals {
		batch.Queue(`INSERT INTO past_goals VALUES ($1, $2, $3)`, hobby, goal.Until, goal.Days)
	}
	return db.SendBatch(ctx, &batch).Close()
}

// noteWeekChange keeps one change for a day, and none if the day ends with the weekday that it began with.
func noteWeekChange(ctx context.Context, db postgres.DB, owner int64, change day.WeekChange, to time.Weekday) error {
	var batch pgx.Batch
	batch.Queue(`INSERT INTO past_week_starts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, owner, change.On, int(change.From))
	batch.Queue(`DELETE FROM past_week_starts WHERE account_id = $1 AND changed_on = $2 AND weekday = $3`, owner, change.On, int(to))
	return db.SendBatch(ctx, &batch).Close()
}

// crossDays notes that today moved across some days, and reports whether that excused any.
// Crossing a day one way cancels having crossed it the other.
func crossDays(ctx context.Context, db postgres.DB, owner int64, days day.Range, forward bool) (bool, error) {
	return postgres.Value[bool](ctx, db, `
		WITH undone AS (DELETE FROM crossed_days WHERE account_id = $1 AND day BETWEEN $2 AND $3 AND excused <> $4 RETURNING day),
		noted AS (
			INSERT INTO crossed_days SELECT $1, d, $4 FROM generate_series(0, $3::date - $2::date) n, CAST($2::date + n AS date) d
			WHERE d NOT IN (TABLE undone) ON CONFLICT DO NOTHING RETURNING excused)
		SELECT EXISTS (SELECT FROM noted WHERE excused)`, owner, days.First, days.Last, forward)
}

func replacePast(ctx context.Context, db postgres.DB, owner int64, past Past) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM past_week_starts WHERE account_id = $1`, owner)
	batch.Queue(`DELETE FROM crossed_days WHERE account_id = $1`, owner)
	for _, change := range past.WeekChanges {
		batch.Queue(`INSERT INTO past_week_starts VALUES ($1, $2, $3)`, owner, change.On, int(change.From))
	}
	batch.Queue(`INSERT INTO crossed_days SELECT $1, unnest($2::date[]), true ON CONFLICT DO NOTHING`, owner, past.Excused)
	return db.SendBatch(ctx, &batch).Close()
}
