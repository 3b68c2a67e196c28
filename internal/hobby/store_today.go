package hobby

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// recent is a hobby with what a summary is derived from.
type recent struct {
	Hobby
	days      day.List
	weekStart time.Weekday
	timer     *Timer
}

// selectRecent returns an account's active hobbies, and any other whose timer still runs, with their days from a date on.
func selectRecent(ctx context.Context, db postgres.DB, owner int64, from day.Date) ([]recent, error) {
	return postgres.Collect(ctx, db, scanRecent, `
		SELECT `+Columns+`, `+day.ListSQL(`records WHERE hobby_id = h.id AND day >= $2`)+`,
			(SELECT week_start FROM accounts WHERE id = $1), t.started_at, t.day
		FROM hobbies h LEFT JOIN timers t ON t.hobby_id = h.id
		WHERE h.account_id = $1 AND (NOT h.archived OR t.day IS NOT NULL) ORDER BY h.position, h.id`, owner, from)
}

func scanRecent(row pgx.CollectableRow) (r recent, err error) {
	var startedAt *time.Time
	var startedOn *day.Date
	r.Hobby, err = Scan(row, &r.days, &r.weekStart, &startedAt, &startedOn)
	if err == nil && startedAt != nil {
		r.timer = &Timer{HobbyID: r.ID, Hobby: r.Name, StartedAt: *startedAt, Day: *startedOn}
	}
	return r, err
}
