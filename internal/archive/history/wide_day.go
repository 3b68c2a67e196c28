package history

import (
	"cmp"
	"strings"

	"pastime/internal/platform/day"
)

// readDay reads a row. Its notes go to each hobby that was done.
func (w *wideReading) readDay(i int, date day.Date) error {
	at, note, done := place{w.grid.file, w.grid.days[i].line}, "", 0
	for _, c := range w.notes {
		note = joinDistinct("\n", note, c.at(i).text)
	}
	for _, h := range w.hobbies {
		e := entry{Day: Day{Date: date}, at: at}
		says, err := w.readCells(h, i, &e)
		switch {
		case err != nil:
			return err
		case says&(saysDone|saysSkip) != 0 && date == noDate:
			w.leaveOut(e.at, "history.left_no_such_day", Args{Name: h.Name, Value: w.grid.days[i].written})
		case says&saysDone != 0:
			if w.records++; w.records > MaxRows {
				return at.tooLarge("history.too_many_rows", MaxRows)
			}
			e.Note, done = joinDistinct("\n\n", e.Note, note), done+1
			w.done(h.draft, e)
		case says&saysSkip != 0:
			w.leaveOut(e.at, "history.left_skipped", Args{Name: h.Name})
			w.skip(h.draft, e)
		default:
			w.notDone(e.at, h.draft, joinDistinct("\n", e.Note, e.Activity))
		}
	}
	if done == 0 && note != "" {
		w.leaveOut(at, "history.left_day_note", Args{Value: note})
	}
	return w.copyNote(at, note, done)
}

// readCells returns all that a hobby's cells say about a day.
func (w *wideReading) readCells(h *wideHobby, i int, e *entry) (all verdict, err error) {
	for _, c := range h.columns {
		v := c.at(i)
		if v.kind == blankCell {
			continue
		}
		e.at.line = int(v.line)
		says := saysNothing
		switch c.use {
		case AsNote:
			e.Note = joinDistinct("\n", e.Note, v.text)
		case AsActivity:
			e.Activity = joinDistinct(", ", e.Activity, oneLine(v.text))
		default:
			if says, err = w.readCell(h.draft, c, v.value, e); err != nil {
				return 0, err
			}
		}
		all |= says
	}
	return all, nil
}

func (w *wideReading) readCell(d *draft, c *column, v *value, e *entry) (verdict, error) {
	switch {
	case v.remark:
		e.Note = joinDistinct("\n", e.Note, v.text)
		return v.says, nil
	case v.says == saysX && w.crosses[v.text] && !w.hasMeaning(v.text):
		return saysNo, nil
	case c.doubts(v), v.isSure() && w.hasMeaning(v.text):
		return w.meaningOf(e.at, c.title, v.text, true)
	case v.kind == markCell, v.kind == figureCell && v.says != saysUnclear:
		return v.says, nil
	case v.isSure() && !v.isDone(), v.kind == clockCell && strings.Trim(v.text, "0:") == "":
		return saysNo, nil
	case v.isSure(), v.kind == clockCell:
		return saysYes, w.addNumber(d, c, v, e, w.decimals)
	case c.said && (!c.isSure() || c.holds&saysDone == 0): // The person has said that what is written here was done.
		e.Note = joinDistinct("\n", e.Note, v.text)
		return saysYes, nil
	}
	says, err := w.meaningOf(e.at, c.title, v.text, false)
	if says == saysUnclear {
		w.leaveOut(e.at, "history.left_unclear", Args{Name: d.Name, Value: v.text})
	} else if says == saysYes && v.kind != symbolCell {
		e.Note = joinDistinct("\n", e.Note, v.text)
	}
	return says, err
}

// doubts reports whether a mark may be a yes or a no. In Wingdings, P is a tick and O a cross.
func (c *column) doubts(v *value) bool {
	switch {
	case v.says == saysX, v.text == "○" && c.has("●"), (v.text == "O" || v.text == "P") && c.has("O") && c.has("P"):
		return true
	}
	return v.kind == symbolCell && (c.holds&saysDone == 0 || c.has("○"))
}

// addNumber adds a cell to a day's minutes or its amount, as its own unit or its column's has it.
func (r *reading) addNumber(d *draft, c *column, v *value, e *entry, seen decimals) error {
	timed := c.use == AsTimed || c.use == AsMinutes
	if v.kind == durationCell {
		r.spend(d, e, v.n)
		return nil
	}
	if v.kind == clockCell {
		return r.addClock(d, v, e)
	}
	if v.number == "" {
		if timed || c.use == AsHours {
			e.Note = joinDistinct("\n", e.Note, r.minutesAsNote(e.at, d, v.text))
		} else {
			r.amountAsNote(d, e, v.text)
		}
		return nil
	}
	n, _, err := r.number(e.at, v.number, seen)
	switch unit := cmp.Or(v.unit, c.unit); {
	case hourNames[unit] && (v.unit != "" || !timed), c.use == AsHours && v.unit == "":
		r.spend(d, e, n*3600)
	case timed && v.unit == "", unit == "m" && (timed || c.hasTimes()):
		r.spend(d, e, n*60)
	case n < 0:
		r.amountAsNote(d, e, v.text)
	case c.use == AsAmount:
		r.measure(d, e, n, unit)
	default:
		r.tally(d, e, n, unit)
	}
	return err
}
