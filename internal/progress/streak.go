package progress

import (
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// Streak is a run of days for a daily hobby, and otherwise of weeks that met their target.
type Streak struct {
	Current, Best int
	Weekly        bool
}

// Streak derives the streak. Paused days neither break nor lengthen it,
// and the unfinished day or week never breaks it.
func (h History) Streak() Streak {
	s := Streak{Weekly: h.Hobby.PerWeek() < hobby.Daily}
	switch {
	case len(h.Days) == 0:
	case s.Weekly:
		h.countWeeks(&s)
	default:
		h.countDays(&s)
	}
	return s
}

func (h History) countDays(s *Streak) {
	ahead := h.Days
	for d, end := h.Days[0], h.end(); d <= end; d++ {
		recorded := len(ahead) > 0 && ahead[0] == d
		if recorded {
			ahead = ahead[1:]
		}
		switch {
		case h.Hobby.PausedOn(d):
		case recorded:
			s.lengthen()
		case d >= h.Today || s.Current == 0:
		case h.Hobby.TargetOn(d) < hobby.Daily && h.restDay(d):
		default:
			s.Current = 0
		}
	}
}

// restDay reports whether a day without a record, from before the hobby became daily,
// lies in a week that kept to its target, or in the week of the change.
func (h History) restDay(d day.Date) bool {
	week := h.WeekOf(d)
	return week.excused() || week.Target == hobby.Daily
}

func (h History) countWeeks(s *Streak) {
	thisWeek := h.Today.Week(h.WeekStart)
	for first, end := h.Days[0].Week(h.WeekStart), h.end(); first <= end; first += 7 {
		switch week := h.WeekOf(first); {
		case week.Met():
			s.lengthen()
		case first < thisWeek && !week.excused():
			s.Current = 0
		}
	}
}

func (s *Streak) lengthen() {
	s.Current++
	s.Best = max(s.Best, s.Current)
}
