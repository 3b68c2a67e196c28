package day

import "time"

// WeekChange says that until a date, a person's weeks began on another weekday than they did afterwards.
type WeekChange struct {
	On   Date         `json:"changed_on"`
	From time.Weekday `json:"weekday"`
}

// Weeks is how a person has divided their days into weeks.
type Weeks struct {
	Start   time.Weekday // now
	Changes []WeekChange // oldest first
}

// Of returns the week that holds d. Weeks before a change keep their bounds. The week of a change
// begins as it did and ends by the new weekday, so it may be shorter or longer than seven days.
func (w Weeks) Of(d Date) Range {
	var changed Range // the week of the change before
	for i, c := range w.Changes {
		if i == 0 || c.On > changed.Last {
			if i > 0 && changed.Has(d) {
				return changed
			}
			if changed.First = c.On.Week(c.From); d < changed.First {
				return wholeWeek(d, c.From)
			}
		}
		to := w.Start
		if i+1 < len(w.Changes) {
			to = w.Changes[i+1].From
		}
		changed.Last = wholeWeek(c.On, to).Last
	}
	if len(w.Changes) > 0 && changed.Has(d) {
		return changed
	}
	return wholeWeek(d, w.Start)
}

func wholeWeek(d Date, start time.Weekday) Range {
	first := d.Week(start)
	return Range{First: first, Last: first + 6}
}
