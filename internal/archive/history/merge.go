package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

// mergeDays makes one day of the entries of each date, and fits it into a record.
func (r *reading) mergeDays(d *draft) []Day {
	slices.SortStableFunc(d.entries, func(a, b entry) int { return cmp.Compare(a.Date, b.Date) })
	if slices.ContainsFunc(d.entries, func(e entry) bool { return e.Amount > 0 }) {
		for i, e := range d.entries {
			if e.one && e.Amount == 0 {
				d.entries[i].Amount = amount.One
			}
		}
	}
	days := slices.Grow([]Day(nil), len(d.entries))
	for rest := d.entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Date == rest[0].Date {
			n++
		}
		merged := rest[0]
		if n > 1 {
			merged = r.mergeDay(d, rest[:n])
		}
		days, rest = append(days, r.fitDay(d, merged)), rest[n:]
	}
	return days
}

func (r *reading) fitDay(d *draft, e entry) Day {
	if e.seconds > 0 {
		e.Minutes += max(1, (e.seconds+30)/60)
	}
	if e.Minutes > hobby.MaxMinutes {
		e.Note, e.Minutes = joinDistinct("\n\n", e.Note, r.minutesAsNote(e.at, d, strconv.Itoa(e.Minutes))), 0
	}
	if e.Amount > amount.Max {
		r.amountAsNote(d, &e, strings.TrimSpace(e.Amount.String()+" "+d.Unit))
		e.Amount = 0
	}
	e.Note = r.fit(e.at, d, e.Note, record.MaxNote, "history.left_long_note")
	e.Activity = r.fit(e.at, d, e.Activity, hobby.MaxActivity, "history.left_long_activity")
	return e.Day
}

// mergeDay adds up the entries of one date. An entry that repeats another exactly counts once.
func (r *reading) mergeDay(d *draft, entries []entry) entry {
	merged, seen := entry{Day: Day{Date: entries[0].Date}, at: entries[0].at}, map[entry]bool{}
	var notes, activities []string
	for _, e := range entries {
		at := e.at
		if e.at = (place{}); seen[e] {
			r.leaveOut(at, "history.left_repeat", Args{Name: d.Name})
			continue
		}
		if seen[e] = true; len(seen) > 1 {
			r.leaveOut(at, "history.left_merged", Args{Name: d.Name})
		}
		notes, activities = append(notes, e.Note), append(activities, e.Activity)
		merged.Minutes, merged.seconds, merged.Amount = merged.Minutes+e.Minutes, merged.seconds+e.seconds, merged.Amount+e.Amount
		merged.Sticker = cmp.Or(merged.Sticker, e.Sticker)
	}
	merged.Note, merged.Activity = joinDistinct("\n\n", notes...), joinDistinct(", ", activities...)
	return merged
}

// minutesAsNote returns a line for the note in place of minutes that a record cannot hold, and lists that.
func (r *reading) minutesAsNote(at place, d *draft, minutes string) string {
	r.leaveOut(at, "history.left_minutes", Args{Name: d.Name, Value: minutes, Limit: hobby.MaxMinutes})
	return "minutes: " + minutes
}

// pausesOf joins skipped days into ranges. A day that was also done is no pause.
func pausesOf(skipped []day.Date, days []Day) (pauses []day.Range) {
	slices.Sort(skipped)
	for _, date := range skipped {
		_, done := slices.BinarySearchFunc(days, date, func(d Day, date day.Date) int { return cmp.Compare(d.Date, date) })
		switch last := len(pauses) - 1; {
		case done:
		case last >= 0 && date <= pauses[last].Last+1:
			pauses[last].Last = date
		default:
			pauses = append(pauses, day.Range{First: date, Last: date})
		}
	}
	return pauses
}
