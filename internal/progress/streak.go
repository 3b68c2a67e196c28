package progress

import "pastime/internal/platform/day"

// Streak is a run of recorded days, or of the weeks or months that met their target.
type Streak struct {
	Current int
	Span    day.Span
}

// Run is a streak, and the days that it covers.
type Run struct {
	Span    day.Span `json:"span"`
	Length  int      `json:"length"`
	First   day.Date `json:"first"`
	Last    day.Date `json:"last"`
	Records int      `json:"records"` // on those days
}

// runs is the streak that is going on, and the longest so far.
type runs struct {
	current, best Run
	open          bool // today or its period may still be missed, so a record after it, as from before a move west, is not yet a best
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

// miss ends the streak at a day or a period that was missed, unless that is not over yet.
func (r *runs) miss(last, today day.Date) {
	if last >= today {
		r.open = true
	} else {
		r.current = Run{}
	}
}

func (h *History) span() day.Span { return h.Hobby.Rhythm().Span() }

// Streak derives the streak. A recorded day always counts, a day off never breaks it,
// and neither does the unfinished day, week or month.
func (h *History) Streak() Streak { return Streak{Current: h.runs().current.Length, Span: h.span()} }

func (h *History) runs() (r runs) {
	switch {
	case len(h.Days) == 0:
	case h.span() == day.Day:
		r = h.countDays()
	default:
		r = h.countPeriods(h.span())
	}
	r.best.Span, r.best.Records = h.span(), h.count(r.best.First, r.best.Last)
	return r
}

func (h *History) countDays() (r runs) {
	ahead := h.Days
	for d, end := h.Days[0], h.End(); d <= end; d++ {
		if len(ahead) > 0 && ahead[0] == d {
			ahead = ahead[1:]
			r.lengthen(d, d)
		} else if r.current.Length > 0 && h.lapsed(d) {
			r.miss(d, h.Today)
		}
	}
	return r
}

func (h *History) countPeriods(span day.Span) (r runs) {
	for d, end := h.Days[0], h.End(); d <= end; {
		p := h.periodOf(span, d)
		counts, breaks := p.counts(), p.breaks()
		if !countsIn(span, h.Hobby.RhythmOn(p.days.Last)) {
			breaks = h.anyLapsed(d, p.days.Last)
			counts = !breaks && p.Done > 0
		}
		if counts {
			r.lengthen(p.days.First, p.days.Last)
		} else if breaks {
			r.miss(p.days.Last, h.Today)
		}
		d = p.days.Last + 1
	}
	return r
}

func (h *History) anyLapsed(first, last day.Date) bool {
	for d := first; d <= last; d++ {
		if !h.Days.Has(d) && h.lapsed(d) {
			return true
		}
	}
	return false
}
