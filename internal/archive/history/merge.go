package history

import (
	"cmp"
	"slices"
	"strconv"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

// mergeDays makes one day of the entries of each date, and fits it into a record.
func (r *reading) mergeDays(d *draft) []Day {
	slices.SortFunc(d.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.Date, b.Date), a.at.line-b.at.line) })
	days := slices.Grow([]Day(nil), len(d.entries))
	for rest := d.entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Date == rest[0].Date {
			n++
		}
		merged, at := rest[0].Day, rest[0].at
		if n > 1 {
			merged = r.mergeDay(d, rest[:n])
		}
		merged.Note = r.fit(at, d, merged.Note, record.MaxNote, "history.left_long_note")
		merged.Activity = r.fit(at, d, merged.Activity, hobby.MaxActivity, "history.left_long_activity")
		days, rest = append(days, merged), rest[n:]
	}
	return days
}

// mergeDay adds up the entries of one date. An entry that repeats another exactly counts once.
func (r *reading) mergeDay(d *draft, entries []entry) Day {
	merged, seen := Day{Date: entries[0].Date}, map[Day]bool{}
	var notes, activities []string
	for _, e := range entries {
		if seen[e.Day] {
			r.leaveOut(e.at, "history.left_repeat", Args{Name: d.Name})
			continue
		}
		if seen[e.Day] = true; len(seen) > 1 {
			r.leaveOut(e.at, "history.left_merged", Args{Name: d.Name})
		}
		notes, activities = append(notes, e.Note), append(activities, e.Activity)
		merged.Minutes, merged.Amount = merged.Minutes+e.Minutes, merged.Amount+e.Amount
		merged.Sticker = cmp.Or(merged.Sticker, e.Sticker)
	}
	if merged.Minutes > hobby.MaxMinutes {
		notes = append(notes, r.minutesAsNote(entries[0].at, d, strconv.Itoa(merged.Minutes)))
		merged.Minutes = 0
	}
	if merged.Amount > amount.Max {
		notes, merged.Amount = append(notes, merged.Amount.String()+" "+d.Unit), 0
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
