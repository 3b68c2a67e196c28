package jobs

import (
	"time"

	"pastime/internal/platform/day"
)

// Schedule returns the moments around now at which a job is due: last <= now < next.
type Schedule func(now time.Time) (last, next time.Time)

// Next implements river.PeriodicSchedule. River may enqueue a moment early, when the job would
// find nothing due, so it is asked for a second late.
func (s Schedule) Next(now time.Time) time.Time {
	_, next := s(now)
	return next.Add(time.Second)
}

// Every is due at each multiple of period.
func Every(period time.Duration) Schedule {
	return func(now time.Time) (time.Time, time.Time) {
		last := now.Truncate(period)
		return last, last.Add(period)
	}
}

// Daily is due a fixed time after each of the calendar's days begins.
func Daily(calendar day.Calendar, after time.Duration) Schedule {
	return func(now time.Time) (time.Time, time.Time) {
		today := calendar.Today(now.Add(-after))
		return calendar.Start(today).Add(after), calendar.Start(today + 1).Add(after)
	}
}
