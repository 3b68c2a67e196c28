package history

import (
	"cmp"
	"slices"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

var plainColumns = []string{"date", "hobby", "note", "minutes", "activity", "sticker"}

// plain reads a row for each day of a hobby, as people keep it by hand and as our records.csv has it.
// That file's audience column is left out like any unknown one: what comes from a table is private.
func (r *reading) plain(t *table) error {
	known := slices.Clone(plainColumns)
	if hasOurAmounts(t.keys) {
		known = append(known, "amount", "unit")
	}
	spare := spareColumns(t, known)
	for _, c := range spare {
		if c.aboutDone() {
			known = append(known, t.keys[c.index])
		}
	}
	if err := r.admit(t, known...); err != nil {
		return err
	}
	if hobbiesAreMarks(t) {
		return place{t.file, t.headerLine}.fault("history.marks_not_names", Args{})
	}
	columns, err := r.doneColumns(t, spare)
	if err != nil {
		return err
	}
	return r.eachDay(t, "date", func(row row, date day.Date) error { return r.plainRow(row, date, columns) })
}

// hasOurAmounts knows our own records.csv, in which a day without an amount was done all the same.
func hasOurAmounts(keys []string) bool {
	return slices.Contains(keys, "audience") && slices.Contains(keys, "amount") && slices.Contains(keys, "unit")
}

// takeAmount gives a day its amount, and a hobby its first unit. What does not fit them goes into the note.
func takeAmount(d *draft, done *Day, typed, unit string) {
	if d.Unit == "" && text.Line("unit", &unit, hobby.MaxUnit) == nil {
		d.Unit = unit
	}
	if read, err := amount.Parse("amount", typed, unit); err == nil && (read == 0 || amount.SameUnit(unit, d.Unit)) {
		done.Amount = read
	} else {
		done.Note = joinDistinct("\n", done.Note, strings.TrimSpace(typed+" "+unit))
	}
}

// hobbiesAreMarks knows a sheet with a column for each habit, one of which is called Hobby.
func hobbiesAreMarks(t *table) bool {
	var holds verdict
	err := t.each(func(row row) error {
		if holds |= parseVerdict(row.get("hobby")); holds&(saysUnclear|saysAmount) != 0 {
			return errSeenEnough
		}
		return nil
	})
	return err == nil && holds&^(saysNothing|saysSkip) != 0
}

func (r *reading) plainRow(row row, date day.Date, columns []*doneColumn) error {
	get := func(column string) string { return strings.TrimSpace(unguardCell(row.get(column))) }
	name, minutes, sticker := get("hobby"), get("minutes"), get("sticker")
	done := Day{Date: date, Note: get("note"), Activity: oneLine(get("activity"))}
	if cmp.Or(name, minutes, done.Note, done.Activity) == "" {
		r.leaveOut(row.place, "history.left_bare_date", Args{})
		return nil
	}
	d, err := r.hobbyNamed(row.place, name)
	if err != nil {
		return err
	}
	switch said, amounts, err := judgeRow(row, columns); {
	case err != nil:
		return err
	case said == saysNo:
		r.leaveOut(row.place, "history.left_not_done", Args{Name: d.Name})
		r.notDone(row.place, d, done.Note)
		return nil
	case said == saysSkip:
		r.leaveOut(row.place, "history.left_skipped", Args{Name: d.Name})
		r.skip(row.place, d, done)
		return nil
	case amounts != "":
		done.Note = joinDistinct("\n", amounts, done.Note)
	}
	if minutes != "" {
		var ok bool
		if done.Minutes, ok = parseMinutes(minutes); !ok {
			done.Note = joinDistinct("\n", done.Note, r.minutesAsNote(row.place, d, minutes))
		} else if done.Minutes == 0 && len(columns) == 0 && cmp.Or(done.Note, done.Activity, sticker, get("audience")) == "" {
			r.leaveOut(row.place, "history.left_no_minutes", Args{Name: d.Name}) // Our own export has an audience.
		}
	}
	if hasOurAmounts(row.keys) {
		takeAmount(d, &done, get("amount"), get("unit"))
	}
	if face := record.Sticker(strings.ToLower(sticker)); slices.Contains(record.Stickers, face) {
		done.Sticker = face
	} else if sticker != "" {
		r.leaveOut(row.place, "history.left_sticker", Args{Name: d.Name, Value: sticker})
	}
	r.done(row.place, d, done)
	return nil
}
