package hobby

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// LongestTimer is how long a timer is believed. After that it was more likely forgotten, and its owner is asked.
const LongestTimer = 6 * time.Hour

// Timer is a hobby's running timer.
type Timer struct {
	HobbyID   int64
	Hobby     string
	StartedAt time.Time
	Day       day.Date // its owner's date at that moment, which gets the minutes
}

// ID tells the timer from the hobby's earlier and later ones.
func (t Timer) ID() int64 { return t.StartedAt.UnixMicro() }

// Minutes returns how long it has run, to the nearest minute.
func (t Timer) Minutes(now time.Time) int {
	return max(0, int(now.Sub(t.StartedAt).Round(time.Minute)/time.Minute))
}

// Forgotten reports whether it has run for longer than LongestTimer.
func (t Timer) Forgotten(now time.Time) bool { return now.Sub(t.StartedAt) > LongestTimer }

// StartTimer starts the timer of one of the viewer's hobbies. One that is running goes on.
func (s *Service) StartTimer(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "start a timer")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		h, err := Hold(ctx, tx, viewer, id)
		if err != nil {
			return err
		}
		if h.Archived {
			return fault.Field("", "record.archived")
		}
		s.dropSummary(tx, viewer.ID)
		now := s.now()
		return InsertTimer(ctx, tx, Timer{HobbyID: id, StartedAt: now, Day: viewer.Calendar().Today(now)})
	})
}

// InsertTimer gives a held hobby a timer, unless it has one.
func InsertTimer(ctx context.Context, tx *postgres.Tx, t Timer) error {
	return postgres.Exec(ctx, tx, `INSERT INTO timers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, t.HobbyID, t.StartedAt, t.Day)
}

// TimerRunsFor reports whether a hobby has a timer whose minutes will go to a day.
func TimerRunsFor(ctx context.Context, db postgres.DB, id int64, d day.Date) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM timers WHERE hobby_id = $1 AND day = $2)`, id, d)
}

// TakeTimer removes a held hobby's timer, and returns it. With an id other than 0 it takes only that one.
func (s *Service) TakeTimer(ctx context.Context, tx *postgres.Tx, h Hobby, id int64) (_ Timer, err error) {
	defer fault.Wrap(&err, "take a timer")
	s.dropSummary(tx, h.AccountID)
	return postgres.Row[Timer](ctx, tx, `
		DELETE FROM timers WHERE hobby_id = $1 AND $3::bigint IN (0, (extract(epoch FROM started_at) * 1000000)::bigint)
		RETURNING hobby_id, $2::text, started_at, day`, h.ID, h.Name, id)
}
