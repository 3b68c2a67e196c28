package hobby

import (
	"fmt"
	"slices"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// Bounds of a rhythm.
const (
	Daily       = 7 // days a week
	MaxPerMonth = 31
)

// Rhythm is how often a hobby is meant to be done. Exactly one of its fields is set.
type Rhythm struct {
	PerWeek  int      `json:"per_week,omitempty"` // on any days
	Weekdays Weekdays `json:"weekdays,omitempty"`
	PerMonth int      `json:"per_month,omitempty"` // on any days
}

// EveryDay is the rhythm of a new hobby.
var EveryDay = Rhythm{PerWeek: Daily}

// Span returns what the rhythm is kept by, and so what its streak counts.
func (r Rhythm) Span() day.Span {
	switch {
	case r.PerMonth > 0:
		return day.Month
	case r.PerWeek > 0 && r.PerWeek < Daily:
		return day.Week
	}
	return day.Day
}

// Rests reports whether d is a weekday that the rhythm leaves out.
func (r Rhythm) Rests(d day.Date) bool { return r.Weekdays != 0 && !r.Weekdays.Has(d.Weekday()) }

// Asks returns how many records the rhythm asks of a stretch that is its own Span, or of a longer one if that is a day.
func (r Rhythm) Asks(days day.Range) (n int) {
	switch {
	case r.PerMonth > 0:
		return min(r.PerMonth, days.Len())
	case r.Span() == day.Week:
		return r.PerWeek
	}
	for d := days.First; d <= days.Last; d++ {
		if !r.Rests(d) {
			n++
		}
	}
	return n
}

// Check refuses a rhythm that is out of bounds, and makes all seven weekdays EveryDay. A nil one passes.
func (r *Rhythm) Check() error {
	switch {
	case r == nil:
		return nil
	case *r == Rhythm{Weekdays: allWeekdays}:
		*r = EveryDay
	case *r == Rhythm{PerWeek: r.PerWeek}:
		return fault.Range("per_week", &r.PerWeek, 1, Daily)
	case *r == Rhythm{PerMonth: r.PerMonth}:
		return fault.Range("per_month", &r.PerMonth, 1, MaxPerMonth)
	case *r != Rhythm{Weekdays: r.Weekdays}:
		return fault.Field("per_month", "rhythm.several")
	}
	return nil
}

const rhythmFormat = "%d %d %d"

// String is the rhythm as one value, by which a form tells whether it has changed.
func (r Rhythm) String() string { return fmt.Sprintf(rhythmFormat, r.PerWeek, r.Weekdays, r.PerMonth) }

// RhythmFrom reads what String wrote.
func RhythmFrom(s string) (r Rhythm) {
	_, _ = fmt.Sscanf(s, rhythmFormat, &r.PerWeek, &r.Weekdays, &r.PerMonth) // Anything else gives no rhythm.
	return r
}

// Target is the rhythm that a hobby has from a date on.
type Target struct {
	Since day.Date `json:"since"`
	Rhythm
}

// Rhythm returns the present rhythm.
func (h Hobby) Rhythm() Rhythm { return h.Targets[len(h.Targets)-1].Rhythm }

// RhythmOn returns the rhythm on a date. The first one covers all the time before it too.
func (h Hobby) RhythmOn(d day.Date) Rhythm {
	for _, target := range slices.Backward(h.Targets) {
		if target.Since <= d {
			return target.Rhythm
		}
	}
	return h.Targets[0].Rhythm
}

// Weeks returns how the hobby's owner, whose weeks now begin on start, has divided their days.
func (h Hobby) Weeks(start time.Weekday) day.Weeks {
	return day.Weeks{Start: start, Changes: h.WeekChanges}
}

// Due reports whether a hobby asks for a record on d, as Owed has it.
func (h Hobby) Due(d day.Date, recorded day.List, weekStart time.Weekday) bool {
	return h.Owed(d, recorded, weekStart).Left > 0
}

// Owed is what a rhythm still asks of the day, week or month that a date is in.
type Owed struct {
	Since day.Date `json:"since"` // its first day
	Left  int      `json:"left"`  // records
}

// Owed is the one rule for what a hobby asks on d, which is today or later. d's own record makes no
// difference. recorded must reach back to the start of d's week and month.
func (h Hobby) Owed(d day.Date, recorded day.List, weekStart time.Weekday) Owed {
	if h.Archived || h.PausedOn(d) {
		return Owed{Since: d}
	}
	rhythm := h.Rhythm()
	period := rhythm.Span().Of(d, h.Weeks(weekStart))
	return Owed{period.First, rhythm.Asks(period) - len(recorded.Between(period.First, d-1))}
}
