package progress

import (
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// Streak is a run of days for a daily hobby, and otherwise of weeks that met their target.
type Streak struct {
	Current int
	Weekly  bool
}

// Run is a streak, and the days that it covers.
type Run struct {
	Weekly  bool     `json:"weekly"`
	Length  int      `json:"length"`
	First   day.Date `json:"first"`
	Last    day.Date `json:"last"`
	Records int      `json:"records"` // on those days
}

// runs is the streak that is going on, and the longest so far.
type runs struct {
	current, best Run
	open          bool // today or this week may still be missed, so a record after it, as from before a move west, is not yet a best
}

func (r *runs) lengthen(first, last day.Date) {
	if r.current.Length == 0 {
		r.current.First = first
	}
	r.current.Length, r.current.Last = r.current.Length+1, last
	if r.current.Length > r.best.Length && !r.open {
		r.best = r.current
	}
}

func (h History) weekly() bool { return h.Hobby.PerWeek() < hobby.Daily }

// Streak derives the streak. A recorded day always counts, a day off never breaks it,
// and neither does the unfinished day or week.
func (h History) Streak() Streak { return Streak{Current: h.runs().current.Length, Weekly: h.weekly()} }

func (h History) runs() (r runs) {
	switch {
	case len(h.Days) == 0:
	case h.weekly():
		r = h.countWeeks()
	default:
		r = h.countDays()
	}
	r.best.Weekly, r.best.Records = h.weekly(), h.count(r.best.First, r.best.Last)
	return r
}

func (h History) countDays() (r runs) {
	ahead := h.Days
	for d, end := h.Days[0], h.end(); d <= end; d++ {
		switch {
		case len(ahead) > 0 && ahead[0] == d:
			ahead = ahead[1:]
			r.lengthen(d, d)
		case r.current.Length == 0 || h.off(d):
		case d >= h.Today:
			r.open = true
		case h.Hobby.TargetOn(d) < hobby.Daily && h.restDay(d):
		default:
			r.current = Run{}
		}
	}
	return r
}

// restDay reports whether a day without a record, from before the hobby became daily,
// lies in a week that kept to its target, or in the week of the change.
func (h History) restDay(d day.Date) bool {
	week := h.WeekOf(d)
	return !week.breaks() || week.Target == hobby.Daily
}

func (h History) countWeeks() (r runs) {
	for d, end := h.Days[0], h.end(); d <= end; {
		week := h.WeekOf(d)
		switch {
		case week.counts():
			r.lengthen(week.days.First, week.days.Last)
		case !week.breaks():
		case week.days.Last >= h.Today:
			r.open = true
		default:
			r.current = Run{}
		}
		d = week.days.Last + 1
	}
	return r
}
