package history

import (
	"cmp"
	"slices"
	"strings"

	"pastime/internal/platform/text"
)

// block is a run of a header's columns that go with one column of dates. Months may lie side by side.
type block struct {
	date, first int
	columns     []*column // from the first; nil for the dates, and for a gap
	header      titleSet
	titles      []string
	last        bool
}

// gatherDown makes a grid of a sheet with a row for each day.
func (r *reading) gatherDown(t *table, l layout) (*grid, error) {
	g, above := newGrid(t), l.above[:len(l.above)-1]
	titles := t.titles
	if len(above) > 0 {
		titles = underGroups(titles, above[len(above)-1].cells, l.column)
	}
	blocks, now := r.blocksOf(g, titles, l.column), captionOf(t, above).with(cellAt(titles, l.column))
	err := t.eachRow(func(row row) error {
		dated := false
		for _, b := range blocks {
			d := dayIn(t, r.value(cellAt(row.cells, b.date)), true)
			if d.form != l.form && d.form != fullDate {
				continue
			}
			if dated = true; d.form != fullDate {
				now = b.captionIn(row, now)
			}
			d.line, d.caption = row.line, now
			if err := r.addRow(g, b, d, row); err != nil {
				return err
			}
		}
		switch {
		case dated:
		case periodTitles[keyOf(cellAt(row.cells, l.column))] && !periodTitles[keyOf(cellAt(titles, l.column))] && r.isHeader(g, row, l.column, ""):
			blocks = nil // A summary follows.
			r.leaveUndated(row)
		case r.isHeader(g, row, l.column, cellAt(titles, l.column)):
			blocks, now = r.blocksOf(g, slices.Clone(row.cells), l.column), now.with(cellAt(row.cells, l.column))
		default:
			if l.form != fullDate {
				now = now.withAll(row.cells[:min(len(row.cells), l.column+1)])
			}
			r.leaveUndated(row)
		}
		return r.checkSize(g, row.line)
	})
	return g, err
}

// underGroups completes the titles of a header in two rows, where "Guitar" stands over "Done" and "Minutes".
func underGroups(titles, above []string, date int) []string {
	titles = slices.Clone(titles)
	isDetail := func(title string) bool {
		key := keyOf(title)
		return doneSuffixes[key] || isTimeUnit(key) || lengthUnits[key] || otherUnits[key] || detailTitles[AsNote][key]
	}
	if !slices.ContainsFunc(titles, isDetail) || cellAt(titles, date) != "" && cellAt(above, date) != "" || slices.ContainsFunc(titles, func(title string) bool {
		return title != "" && title != titles[min(date, len(titles)-1)] && !isDetail(title)
	}) {
		return titles
	}
	group := ""
	for i, title := range titles {
		if i != date {
			if group = cmp.Or(cellAt(above, i), group); title == "" {
				titles[i] = cellAt(above, i)
			} else if group != "" {
				titles[i] = group + " (" + title + ")"
			}
		}
	}
	return titles
}

func (r *reading) blocksOf(g *grid, titles []string, date int) (blocks []*block) {
	titles = withoutPadding(titles)
	dates := []int{date}
	for i := date + 1; i < len(titles); i++ {
		if titles[i] != "" && titles[i] == titles[date] && slices.ContainsFunc(titles[i+1:], func(title string) bool { return title != "" }) {
			dates = append(dates, i)
		}
	}
	for n, at := range dates {
		b, end := &block{date: at, first: max(at-date, 0), header: titleSet{}, titles: titles, last: n == len(dates)-1}, len(titles)
		if !b.last {
			end = dates[n+1] - date
		}
		for i := b.first; i < end && len(g.columns) <= maxTitles; i++ {
			var c *column
			if i != at && titles[i] != "" {
				c = r.columnAt(g, b.header, titles, i)
				c.afterGap = i > 0 && i-1 != at && titles[i-1] == ""
			}
			b.columns = append(b.columns, c)
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// captionIn reads the columns of a sheet that has the year and the month apart from the day.
func (b *block) captionIn(row row, c caption) caption {
	const near = 3
	for i, column := range b.columns[:min(len(b.columns), b.date-b.first+near)] {
		if cell := cellAt(row.cells, b.first+i); column != nil && cell != "" {
			switch text.Key(column.written) {
			case "month", "월":
				c = c.with(strings.TrimSuffix(cell, "월") + "월")
			case "year", "연도", "년":
				c = c.with(cell)
			}
		}
	}
	return c
}

func (r *reading) addRow(g *grid, b *block, d gridDay, row row) error {
	if extra := cellAt(row.cells, len(b.titles)); extra != "" && g.sheet == nil { // A separator within a cell has pushed the rest along.
		return row.fault("history.extra_cell", Args{Value: extra})
	}
	for i := b.first; i < len(row.cells) && (b.last || i-b.first < len(b.columns)); i++ {
		if i == b.date || row.cells[i] == "" {
			continue
		}
		if more := i - b.first + 1 - len(b.columns); more > 0 {
			b.columns = append(b.columns, make([]*column, more)...)
		}
		if b.columns[i-b.first] == nil {
			b.columns[i-b.first] = r.columnAt(g, b.header, b.titles, i)
		}
		if err := r.checkSize(g, row.line); err != nil {
			return err
		}
		b.columns[i-b.first].put(len(g.days), r.value(row.cells[i]), row.line)
	}
	return r.addDay(g, d)
}

// isHeader knows the header of a later month, whose hobbies may be others or in another order.
func (r *reading) isHeader(g *grid, row row, date int, dateTitle string) bool {
	known := dateTitle != "" && cellAt(row.cells, date) == dateTitle
	for i, cell := range row.cells {
		c := g.byTitle[text.Key(cell)]
		if v := r.value(cell); i != date && c == nil && v.isSure() {
			return false
		}
		known = known || c != nil && i != date
	}
	return known
}
