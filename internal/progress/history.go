package progress

import (
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// History is everything that streaks and strength are derived from.
type History struct {
	Hobby     hobby.Hobby
	Days      day.List // that are recorded
	Today     day.Date
	WeekStart time.Weekday // now; the hobby knows the earlier ones
}

// count returns how many days from first to last have a record.
func (h *History) count(first, last day.Date) int { return len(h.Days.Between(first, last)) }

// End is the last day that counts. A move west can leave the latest record in tomorrow.
func (h *History) End() day.Date {
	if len(h.Days) == 0 {
		return h.Today
	}
	return max(h.Today, h.Days[len(h.Days)-1])
}

// off reports whether nothing was asked of a day: it is paused or excused.
func (h *History) off(d day.Date) bool { return h.Hobby.PausedOn(d) || h.Hobby.ExcusedOn(d) }

// NextDue returns the first day after today on which the hobby will be due, or 0 if that is over two months away.
func (h *History) NextDue() day.Date {
	const furthest = 62
	for d := h.Today + 1; d <= h.Today+furthest; d++ {
		if h.Hobby.Due(d, h.Days, h.WeekStart) {
			return d
		}
	}
	return 0
}

// Period is how a week or a month stands against its target.
type Period struct {
	Done, Target int
	days         day.Range
	off          int  // days off that have no record
	metEarlier   bool // it had met its target before that was raised
	partial      bool // a change of settings left it no fair chance
}

// periodOf returns the week or the month that holds d. A change of rhythm applies to the period in which it was made.
func (h *History) periodOf(span day.Span, d day.Date) Period {
	days := span.Of(d, h.Hobby.Weeks(h.WeekStart))
	p := Period{Done: h.count(days.First, days.Last), Target: h.target(span, days), days: days}
	if p.Met() {
		return p
	}
	p.partial = span == day.Week && days.Len() != 7 || span == day.Month && h.Hobby.RhythmOn(days.First).Span() != h.Hobby.RhythmOn(days.Last).Span()
	mayBeOff := len(h.Hobby.Pauses)+len(h.Hobby.Excused) > 0
	for d := days.First; mayBeOff && d <= days.Last; d++ {
		if h.off(d) && !h.Days.Has(d) && !h.rests(d, days) {
			p.off++
		}
	}
	for i, next := range h.Hobby.Targets[1:] {
		if was := h.Hobby.Targets[i].Rhythm; days.Has(next.Since) && countsIn(span, was) {
			p.metEarlier = p.metEarlier || h.count(days.First, next.Since) >= was.Asks(days)
		}
	}
	return p
}

// target returns how many records a period asks for. A week that a new first weekday made longer asks for no more than any other.
func (h *History) target(span day.Span, days day.Range) (n int) {
	if last := h.Hobby.RhythmOn(days.Last); last.Span() != day.Day {
		return last.Asks(days)
	}
	for d := days.First; d <= days.Last; d++ {
		if !h.rests(d, days) {
			n++
		}
	}
	if span == day.Week {
		return min(n, hobby.Daily)
	}
	return n
}

// rests reports whether a day of a period was left out, by the rhythm that it had or by the one that the period ended with.
func (h *History) rests(d day.Date, period day.Range) bool {
	return h.Hobby.RhythmOn(d).Rests(d) || h.Hobby.RhythmOn(period.Last).Rests(d)
}

// countsIn reports whether a rhythm says how many records a span should have. A month is no whole number of weeks.
func countsIn(span day.Span, r hobby.Rhythm) bool { return r.Span() == span || r.Span() == day.Day }

// Met reports whether the period reached its target.
func (p Period) Met() bool { return p.Done >= p.Target }

// counts reports whether the period lengthens a streak.
func (p Period) counts() bool { return p.Done > 0 && p.Met() || p.metEarlier }

// breaks reports whether the period, once it is over, ends a streak. It does not if it is short by no more than its days off.
func (p Period) breaks() bool { return !p.counts() && p.Done+p.off < p.Target && !p.partial }

// lapsed reports whether a day without a record went against the rhythm that it had.
// In a week or a month that ended under another kind of rhythm, no day did.
func (h *History) lapsed(d day.Date) bool {
	rhythm := h.Hobby.RhythmOn(d)
	if h.off(d) || rhythm.Span() == day.Day {
		return !h.off(d) && !rhythm.Rests(d)
	}
	p := h.periodOf(rhythm.Span(), d)
	return p.breaks() && h.Hobby.RhythmOn(p.days.Last).Span() == rhythm.Span()
}
