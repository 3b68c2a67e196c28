package history

import (
	"fmt"
	"slices"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/text"
)

// grid is a sheet with a row for each day, however it lay in its file.
type grid struct {
	*table
	days    []gridDay
	columns []*column
	byTitle map[string]*column
}

// gridDay is a day whose date is as the sheet has it.
type gridDay struct {
	line    int
	written string
	form    dayForm
	dates   readings // unless it is a dayNumber
	number  int      // if it is
	caption caption
}

func newGrid(t *table) *grid { return &grid{table: t, byTitle: map[string]*column{}} }

func (g *grid) top() place { return place{g.file, g.headerLine} }

// addDay keeps all of a file's grids within the limits.
func (r *reading) addDay(g *grid, d gridDay) error {
	g.days = append(g.days, d)
	return r.checkSize(g, d.line)
}

func (r *reading) checkSize(g *grid, line int) error {
	at := place{g.file, line}
	switch {
	case len(g.columns) > maxTitles:
		return at.tooLarge("history.too_many_hobbies", hobby.MaxInAll)
	case r.rows+len(g.days) > MaxRows:
		return at.tooLarge("history.too_many_rows", MaxRows)
	case r.cells+len(g.days)*len(g.columns) > MaxCells:
		return at.tooLarge("history.too_many_cells", MaxCells)
	case r.parsed > MaxUnlikeCells:
		return at.tooLarge("history.too_many_unlike_cells", MaxUnlikeCells)
	}
	return nil
}

// titleSet numbers the titles of one header that repeat.
type titleSet map[string]int

// columnFor returns the column with a title, and starts it if it is new. A sheet may have a header for each month.
func (r *reading) columnFor(g *grid, header titleSet, written string, untitled bool) *column {
	title, key := written, text.Key(written)
	if header[key]++; header[key] > 1 {
		title = fmt.Sprintf("%s (%d)", written, header[key])
	}
	c := g.byTitle[text.Key(title)]
	if c == nil {
		c = &column{title: title, written: written, untitled: untitled}
		c.use, c.said = r.answers.Columns[text.Key(title)]
		g.columns, g.byTitle[text.Key(title)] = append(g.columns, c), c
	}
	return c
}

// columnAt is columnFor the title at a place of a header.
func (r *reading) columnAt(g *grid, header titleSet, titles []string, i int) *column {
	c := r.columnFor(g, header, titleAt(titles, i), i >= len(titles) || titles[i] == "")
	c.place = i
	return c
}

// leaveUndated lists a row without a date, such as one of totals.
func (r *reading) leaveUndated(row row) {
	r.leaveOut(row.place, "history.left_no_date", Args{Value: strings.Join(slices.DeleteFunc(slices.Clone(row.cells), func(s string) bool { return s == "" }), " · ")})
}
