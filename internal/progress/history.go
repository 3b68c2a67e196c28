package progress

import (
	"slices"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// History is everything that streaks and strength are derived from.
type History struct {
	Hobby     hobby.Hobby
	Days      []day.Date // the recorded days, oldest first
	Today     day.Date
	WeekStart time.Weekday
}

// Recorded reports whether a day has a record.
func (h History) Recorded(d day.Date) bool {
	_, found := slices.BinarySearch(h.Days, d)
	return found
}

// count returns how many days from first to last have a record.
func (h History) count(first, last day.Date) int {
	from, _ := slices.BinarySearch(h.Days, first)
	to, _ := slices.BinarySearch(h.Days, last+1)
	return to - from
}

// end is the last day that counts. A move west can leave the latest record in tomorrow.
func (h History) end() day.Date { return max(h.Today, h.Days[len(h.Days)-1]) }

// Week is how a calendar week stands against its target.
type Week struct {
	Done, Target int // Done leaves out records on paused days
	paused       int
}

// WeekOf returns the week that holds d. A change of target applies from the week in which it was made.
func (h History) WeekOf(d day.Date) Week {
	first := d.Week(h.WeekStart)
	week := Week{Target: h.Hobby.TargetOn(first + 6)}
	if len(h.Hobby.Pauses) == 0 {
		week.Done = h.count(first, first+6)
		return week
	}
	for d := first; d < first+7; d++ {
		switch {
		case h.Hobby.PausedOn(d):
			week.paused++
		case h.Recorded(d):
			week.Done++
		}
	}
	return week
}

// Met reports whether the week reached its target.
func (w Week) Met() bool { return w.Done >= w.Target }

// excused reports whether the week fell short by no more days than were paused.
func (w Week) excused() bool { return w.Done+w.paused >= w.Target }
