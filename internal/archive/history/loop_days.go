package history

import (
	"slices"
	"strings"

	"pastime/internal/platform/day"
)

// What Loop writes for a day. Any other number is an amount, in thousandths.
const (
	loopUnknown = iota - 1
	loopNo
	loopFilledIn // by the app, between the days that a habit's frequency asks for
	loopDone
	loopSkip
)

var loopValues = map[string]int64{
	"": loopUnknown, "UNKNOWN": loopUnknown, "NO": loopNo, "YES_AUTO": loopFilledIn, "YES_MANUAL": loopDone, "SKIP": loopSkip,
}

// loopDay is a row of a habit's Checkmarks.csv.
type loopDay struct {
	entry
	value int64
}

func (d loopDay) amount() float64 { return float64(d.value) / 1000 }

func parseLoopValue(s string) (int64, bool) {
	if value, ok := loopValues[strings.ToUpper(s)]; ok {
		return value, true
	}
	value, ok := parseWhole(s)
	return value, ok && value >= loopUnknown
}

func (r *reading) loopDays(z *Zip, name string, habit *loopHabit) error {
	days, err := r.loopRows(z, name)
	if err != nil {
		return err
	}
	habit.hasRows = len(days) > 0
	if habit.kind == loopUnsaid && !slices.ContainsFunc(days, func(d loopDay) bool { return d.value == loopDone }) {
		if err := r.findLoopKind(z, name, habit); err != nil {
			return err
		}
	}
	for _, d := range days {
		r.loopDay(habit, d)
	}
	return nil
}

func (r *reading) loopRows(z *Zip, name string) (days []loopDay, err error) {
	t, err := r.loopTable(z, name, place{file: name})
	if err != nil {
		return nil, err
	}
	if !t.findHeader("date", "value") {
		t.assumeHeader("Date", "Value", "Notes")
	}
	if err := r.admit(t, "date", "value", "note"); err != nil {
		return nil, err
	}
	err = r.eachDay(t, "date", func(row row, date day.Date) error {
		value, ok := parseLoopValue(row.get("value"))
		if !ok {
			return row.badValue("value", "Value")
		}
		days = append(days, loopDay{entry{Day: Day{Date: date, Note: row.get("note")}, at: row.place}, value})
		return nil
	})
	return days, err
}

func (r *reading) loopDay(habit *loopHabit, d loopDay) {
	limited := habit.kind == loopAtMost || habit.kind == loopAtMostUnsaid
	switch {
	case d.value == loopSkip:
		r.skip(habit.draft, d.entry)
	case d.value == loopUnknown, !limited && d.value < loopDone:
		r.notDone(d.at, habit.draft, d.Note)
	case !limited && d.value == loopDone:
		r.done(habit.draft, d.entry)
	case limited && d.amount() > habit.limit:
		r.overLimit(habit, d)
	default:
		if habit.kind == loopUnsaid {
			r.leaveOut(d.at, "history.left_kind_unknown", Args{Name: habit.Name})
		}
		r.measure(habit.draft, &d.entry, d.amount(), habit.unit)
		r.done(habit.draft, d.entry)
	}
}
