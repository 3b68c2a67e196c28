package history

import (
	"cmp"
	"slices"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

func (long *longReading) row(row row, date day.Date) error {
	names := long.namesIn(row)
	if len(names) > 1 {
		if long.records += len(names); long.records > MaxRows {
			return row.tooLarge("history.too_many_rows", MaxRows)
		}
		if err := long.copyNote(row.place, long.cells(row, AsNote), len(names)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := long.record(row, date, name); err != nil {
			return err
		}
	}
	return nil
}

func (long *longReading) record(row row, date day.Date, name string) error {
	e := entry{Day: Day{Date: date, Note: long.cells(row, AsNote), Activity: oneLine(long.cells(row, AsActivity))}, at: row.place}
	e.origin = row.origin(long.names)
	minutes := long.cells(row, AsMinutes)
	if long.isBare(row, name, cmp.Or(minutes, e.Note, e.Activity)) {
		long.leaveOut(row.place, "history.left_bare_date", Args{})
		return nil
	}
	d, err := long.hobbyNamed(row.place, name)
	if err != nil {
		return err
	}
	said, err := long.judgeRow(row, long.judges, minutes)
	if err == nil && said == saysYes && cmp.Or(e.Note, e.Activity) == "" {
		said, err = long.judgeNumbers(row)
	}
	switch {
	case err != nil:
		return err
	case said == saysNo:
		long.leaveOut(row.place, "history.left_not_done", Args{Name: d.Name})
		long.notDone(row.place, d, e.Note)
		return nil
	case said == saysSkip:
		long.leaveOut(row.place, "history.left_skipped", Args{Name: d.Name})
		long.skip(d, e)
		return nil
	}
	if err := long.addDetails(row, d, &e); err != nil {
		return err
	}
	long.done(d, e)
	return nil
}

// judgeNumbers doubts a row whose only number is 0. If every hobby has a row on every day it asks, and about an empty row too.
func (long *longReading) judgeNumbers(row row) (verdict, error) {
	var first *column
	mark := ""
	for _, c := range long.grid.columns {
		if c.use != AsMinutes && c.use != AsHours && c.use != AsAmount || c.filled == 0 {
			continue
		}
		v := long.value(row.cell(c.place))
		if v.kind != blankCell && (v.kind != numberCell || v.n != 0) {
			return saysYes, nil
		}
		first, mark = cmp.Or(first, c), cmp.Or(mark, v.text)
	}
	if first == nil || long.hasAudience || long.grid.using(AsDone) != nil || mark == "" && !long.complete {
		return saysYes, nil
	}
	said, err := long.meaningOf(row.place, first.title, mark, long.complete)
	if said == saysUnclear {
		long.leaveOut(row.place, "history.left_no_minutes", Args{Name: first.title})
		said = saysYes
	}
	return said, err
}

// isBare knows a date that was written ahead, with nothing beside it.
func (long *longReading) isBare(row row, name, details string) bool {
	if long.names >= 0 {
		return name == "" && details == "" || long.isPlaceholder(name) && (details == "" || details == "0")
	}
	numbers := func(c *column) bool { return c.use == AsMinutes || c.use == AsHours || c.use == AsAmount }
	if len(long.judges) == 0 && slices.ContainsFunc(long.grid.columns, numbers) || long.grid.using(AsAmount) != nil && long.grid.using(AsDone) == nil {
		return !slices.ContainsFunc(long.grid.columns, func(c *column) bool {
			v := long.value(row.cell(c.place))
			return numbers(c) && (v.isDone() || !v.isSure() && v.kind != blankCell)
		})
	}
	return len(long.judges) == 0 && details == "" && len(long.grid.columns) > 1
}

// cells joins a row's cells that have a use.
func (long *longReading) cells(row row, use Use) (joined string) {
	for _, c := range long.grid.columns {
		if c.use == use && joined == "" {
			joined = row.typed(c.place)
		} else if c.use == use {
			joined = joinDistinct("\n", joined, row.typed(c.place))
		}
	}
	return joined
}

func (long *longReading) addDetails(row row, d *draft, e *entry) error {
	for _, c := range long.grid.columns {
		if c.use == Unused || c.use == AsDate || c.use == AsNames || c.use == AsNote || row.cell(c.place) == "" {
			continue
		}
		switch v := long.value(row.cell(c.place)); c.use {
		case AsSticker:
			if face := record.Sticker(strings.ToLower(v.text)); slices.Contains(record.Stickers, face) {
				e.Sticker = face
			} else {
				long.leaveOut(row.place, "history.left_sticker", Args{Name: d.Name, Value: v.text})
			}
		case AsMinutes:
			if err := long.addMinutes(d, v, e); err != nil {
				return err
			}
		case AsHours, AsAmount, AsDone:
			if v.kind == markCell || c.use == AsDone && v.kind != numberCell {
				continue
			}
			if c.use == AsDone && long.grid.using(AsAmount) != nil {
				if v.n > 1 {
					long.amountAsNote(d, e, v.text)
				}
				continue
			}
			withUnit := column{use: c.use, unit: cmp.Or(long.cells(row, AsUnit), c.unit)}
			if err := long.addNumber(d, &withUnit, v, e, long.decimals); err != nil {
				return err
			}
		}
	}
	if unit := oneLine(long.cells(row, AsUnit)); long.ours && d.Unit == "" && text.Fits(unit, hobby.MaxUnit) {
		d.Unit = unit
	}
	return nil
}

// addMinutes puts into the note what has no one meaning, as 1,200.
func (long *longReading) addMinutes(d *draft, v *value, e *entry) error {
	minutes, ok := parseMinutes(v.text)
	switch n, sure := parseNumber(v.number); {
	case ok:
		e.Minutes += minutes
	case v.kind == clockCell:
		return long.addClock(d, v, e)
	case v.kind == durationCell:
		long.spend(d, e, v.n)
	case sure && hourNames[v.unit]:
		long.spend(d, e, n*3600)
	case sure && v.unit == "m":
		long.spend(d, e, n*60)
	default:
		e.Note = joinDistinct("\n", e.Note, long.minutesAsNote(e.at, d, v.text))
	}
	return nil
}
