package history

import (
	"regexp"
	"slices"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// longReading reads a row for each day of each hobby, as people keep it by hand and as our records.csv has it.
// That file's audience column is left out like any unknown one: what comes from a table is private.
type longReading struct {
	*reading
	grid        *grid // of its first rows
	namers      []*column
	names       int    // the place of the first; -1 in a log of one hobby
	hobby       string // of such a log
	complete    bool   // Every hobby has a row on every day.
	lists       bool   // A cell may name several.
	hasAudience bool   // as our records.csv has
	ours        bool   // It also has that file's amounts.
	judges      []*doneColumn
	decimals    decimals
}

func (r *reading) long(g *grid, l layout) error {
	long := longReading{reading: r, grid: g, names: -1}
	err := long.prepare(l)
	if r.show(g.columns); err != nil {
		return err
	}
	if l.form == fullDate {
		return r.eachDay(g.table, "date", long.row)
	}
	dates, err := long.completeDates(l)
	if err != nil {
		return err
	}
	return g.each(func(row row) error {
		date := dates[0]
		dates = dates[1:]
		return long.row(row, date)
	})
}

func (long *longReading) prepare(l layout) (err error) {
	g := long.grid
	long.hasAudience = slices.Contains(g.keys, "audience")
	long.ours = long.hasAudience && slices.Contains(g.keys, "amount") && slices.Contains(g.keys, "unit")
	if err := long.findDetails(); err != nil {
		return err
	}
	if err := long.findNamers(); err != nil {
		return err
	}
	long.leaveTotals(l)
	long.survey(l)
	spare := long.spareColumns()
	known := g.rekey(l.column, func(i int) bool {
		return g.columns[i].use != Unused || slices.ContainsFunc(spare, func(c *doneColumn) bool { return c.index == i && c.aboutDone() })
	})
	if err := long.admit(g.table, known...); err != nil {
		return err
	}
	long.judges, err = long.doneColumns(g.table, spare, long.names)
	var numbers []int
	for i, c := range g.columns {
		if c.use == Unused && slices.ContainsFunc(long.judges, func(judge *doneColumn) bool { return judge.index == i }) {
			c.use = AsDone
		}
		if c.use == AsAmount || c.use == AsHours || c.use == AsDone {
			numbers = append(numbers, i)
		}
	}
	if long.decimals = decimalsOf(g.table, numbers...); long.ours {
		long.decimals.point = !long.decimals.comma
	}
	return err
}

// findDetails gives each column its use. Only notes can come from several.
func (long *longReading) findDetails() error {
	g := long.grid
	for _, c := range g.columns {
		use, name, unit := c.guess()
		if c.unit = unit; c.use != "" {
			continue
		}
		switch named := Use(keyOf(c.written)); {
		case named == AsMinutes, named == AsActivity, named == AsSticker, named == AsUnit, named == AsAmount && long.ours:
			use = named // whatever its cells look like
		case use == AsHobby && minuteNames[unit]:
			use = AsMinutes
		case use == AsHobby && unit != "" && !hourNames[unit]:
			use = AsAmount
		case use == AsHobby, name != "" && use != AsNote:
			use = Unused
		}
		if c.use = use; use != AsNote && slices.ContainsFunc(g.columns, func(other *column) bool { return other != c && other.use == use }) {
			c.use = Unused
		}
		const hours = 24 // With no more than this, "Duration" may be in those.
		if c.use == AsMinutes && unit == "" && c.mostly(numberCell) && (c.most <= hours || c.most > hobby.MaxMinutes) {
			return long.askUse(g.top(), "history.ask_use", c, AsMinutes, AsHours, AsAmount, Unused)
		}
	}
	return nil
}

var totalWords = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|average|avg|count|합계|총계|총합|소계|평균|계)( .*|:)?$`)

// leaveTotals has every walk pass over the rows of totals, and lists them.
func (long *longReading) leaveTotals(l layout) {
	isTotal := func(row row) bool {
		date, name := row.cell(l.column), row.cell(long.names)
		if date != "" {
			return long.value(date).kind == textCell && totalWords.MatchString(date)
		}
		return totalWords.MatchString(name) || name == "" && long.names >= 0 && slices.ContainsFunc(row.cells, totalWords.MatchString)
	}
	_ = long.grid.each(func(row row) error { // Admitting it reports any fault.
		if isTotal(row) {
			long.leaveUndated(row)
			long.grid.leaves = isTotal
		}
		return nil
	})
}

// survey finds whether every day has a row for every hobby, and whether a date is written only on its day's first row.
func (long *longReading) survey(l layout) {
	const enough = 1000
	var rows, undated, repeats int
	var previous string
	dates, names := wordSet{}, wordSet{}
	_ = long.grid.each(func(row row) error { // Admitting it reports any fault.
		switch date := row.cell(l.column); date {
		case "":
			undated++
		case previous:
			repeats++
		default:
			dates[date], previous = true, date
		}
		if names[row.cell(long.names)], rows = true, rows+1; rows == enough {
			return errSeenEnough
		}
		return nil
	})
	long.complete = len(names) > 1 && len(dates) > 2 && rows > (len(dates)-1)*len(names)
	if long.names >= 0 && repeats == 0 && 5*undated >= rows && undated > 1 {
		long.grid.carried = &l.column
		long.leaveOut(long.grid.top(), "history.left_carried", Args{})
	}
}

// spareColumns returns the columns that may say whether a row was done.
func (long *longReading) spareColumns() (spare []*doneColumn) {
	said := slices.ContainsFunc(long.grid.columns, func(c *column) bool { return c.use == AsDone })
	for i, c := range long.grid.columns {
		switch judge := newDoneColumn(i, c.title); {
		case c.use == AsDone:
			if !judge.inverted {
				judge.role = doneRole
			}
			judge.said = true
			spare = append(spare, judge)
		case said:
		case c.use == AsAmount && !long.ours: // In ours, a day without an amount was done all the same.
			judge.role = amountRole
			spare = append(spare, judge)
		case c.use == Unused && !c.said:
			spare = append(spare, judge)
		}
	}
	return spare
}

// completeDates is for dates without their year. Rows may be in any order, so nothing shows where a year ends.
func (long *longReading) completeDates(l layout) ([]day.Date, error) {
	g, c := newGrid(long.grid.table), captionOf(long.grid.table, l.above[:len(l.above)-1])
	err := g.each(func(row row) error {
		d := dayIn(g.table, long.value(row.cell(l.column)), true)
		if d.line, d.caption = row.line, c; d.form != l.form {
			return row.fault("history.bad_date", Args{Value: d.written})
		}
		g.days = append(g.days, d)
		return nil
	})
	if err != nil {
		return nil, err
	}
	dates, err := long.datesOf(g)
	for i, date := range dates {
		if date == noDate || long.names >= 0 && (date.Year() != dates[0].Year() || l.form == dayNumber && i > 0 && g.days[i].number < g.days[i-1].number) {
			return nil, place{g.file, g.days[i].line}.fault("history.needs_year", Args{Value: g.days[i].written})
		}
	}
	return dates, err
}
