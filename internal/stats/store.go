package stats

import (
	"context"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

const activitiesShown = 10

// selectSeries reads arrays of numbers from the index alone, which keeps years of records cheap.
func selectSeries(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) (s series, err error) {
	err = db.QueryRow(ctx, `
		SELECT `+day.Gathered+`, array_agg(minutes), array_agg(amount)
		FROM (SELECT day, minutes, amount FROM visible_records_of($1, $2) WHERE hobby_id = $3 ORDER BY day) r`,
		viewer, h.AccountID, h.ID).Scan(&s.days, &s.minutes, &s.amounts)
	return s, err
}

func selectActivities(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby, days day.Range) ([]Activity, error) {
	return postgres.Rows[Activity](ctx, db, `
		SELECT activity, count(*), sum(minutes), sum(amount) FROM visible_records($1)
		WHERE account_id = $2 AND hobby_id = $3 AND day BETWEEN $4 AND $5 AND activity <> ''
		GROUP BY activity ORDER BY count(*) DESC, max(day) DESC LIMIT $6`, viewer, h.AccountID, h.ID, days.First, days.Last, activitiesShown)
}
