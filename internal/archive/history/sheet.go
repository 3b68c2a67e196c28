package history

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// sheet reads a table that a person has laid out themselves.
func (r *reading) sheet(t *table) (Format, error) {
	l := r.locate(t)
	switch {
	case l.sideways:
		return Sideways, r.sideways(t, l)
	case l.score > 0:
		header := l.above[len(l.above)-1]
		titles := slices.Concat(header.cells, make([]string, max(0, l.column+1-len(header.cells)))) // It may end before the dates.
		t.setHeader(titles, strings.TrimSuffix(header.from.rest, header.beyond.rest), header.from.line, header.beyond)
	case t.findHeaderWhere(namesDateAndHobby): // Reading it says what is wrong with its dates.
		l.above = make([]sampled, 1)
		l.form, l.column = fullDate, slices.IndexFunc(t.keys, func(key string) bool { return dateRank(key) > 0 })
	default:
		return "", r.adviceOnTable(t)
	}
	if err := r.checkEncoding(t); err != nil {
		return "", err
	}
	sample, err := r.sample(t, &l)
	if err != nil {
		return "", err
	}
	if err := sample.adviceOnCalendar(); err != nil {
		return "", err
	}
	if err := r.findNames(sample); err != nil {
		return "", err
	}
	if sample.using(AsNames) == nil {
		if read, err := r.wide(t, l); read || err != nil {
			return Wide, err
		}
	}
	return Long, r.long(sample, l)
}

func namesDateAndHobby(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return dateRank(key) > 0 }) &&
		slices.ContainsFunc(keys, func(key string) bool { return nameTitles[0][key] || nameTitles[1][key] })
}

// using returns the first column that has a use, or nil.
func (g *grid) using(uses ...Use) *column {
	if i := slices.IndexFunc(g.columns, func(c *column) bool { return slices.Contains(uses, c.use) }); i >= 0 {
		return g.columns[i]
	}
	return nil
}

// sample returns a grid of a table's first rows, with a column for each of its own, and settles which has the dates.
func (r *reading) sample(t *table, l *layout) (*grid, error) {
	const enough = 1000
	if len(t.keys) > maxTitles {
		return nil, place{t.file, t.headerLine}.tooLarge("history.too_many_columns", maxTitles)
	}
	g, header := newGrid(t), titleSet{}
	for i := range t.keys {
		r.columnAt(g, header, t.titles, i)
	}
	err := t.each(func(row row) error {
		if l.score > 0 && dayIn(t, r.value(cellAt(row.cells, l.column)), true).form == noDay {
			return nil
		}
		for i, c := range g.columns {
			c.put(len(g.days), r.value(cellAt(row.cells, i)), row.line)
		}
		if g.days = append(g.days, gridDay{line: row.line}); len(g.days) == enough {
			return errSeenEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errSeenEnough) {
		return nil, err
	}
	date, err := r.findDates(g, g.columns[l.column])
	if err != nil {
		r.show(g.columns)
		return nil, err
	}
	if date.use = AsDate; date.place != l.column {
		l.column, l.form = date.place, cmp.Or(date.form(t), fullDate)
	}
	return g, nil
}

// form returns the form of most of a column's cells, as days.
func (c *column) form(t *table) dayForm {
	var counts [fullDate + 1]int
	expected := c.said || dateRank(c.written) > 0
	for i := range c.cells {
		if v := c.at(i).value; v.kind != blankCell {
			counts[dayIn(t, v, expected).form]++
		}
	}
	return dayForm(slices.Index(counts[:], slices.Max(counts[:])))
}

// findDates picks among the columns of dates by their titles, and asks if those do not tell and their days differ.
func (r *reading) findDates(g *grid, located *column) (*column, error) {
	if said := g.using(AsDate); said != nil {
		return said, nil
	}
	var best []*column
	rank := func(c *column) int {
		full := min(2*c.filled/max(len(g.days), 1), 1)
		titled := dateRank(c.written)
		if keyOf(c.written) == "timestamp" { // A form may have been filled in on another day.
			titled = 0
		}
		return 100*full + 10*int(c.form(g.table)) + titled
	}
	for _, c := range g.columns {
		switch {
		case c.said, c != located && c.form(g.table) == noDay:
		case len(best) == 0 || rank(c) > rank(best[0]):
			best = []*column{c}
		case rank(c) == rank(best[0]) && c.written != best[0].written && !sameDays(g, c, best[0]):
			best = append(best, c)
		}
	}
	switch len(best) {
	case 0:
		return nil, g.top().fault("history.no_date_column", Args{})
	case 1:
		return best[0], nil
	}
	q := Question{Message: g.top().message("history.ask_date_column", Args{}), Topic: AboutColumn}
	for _, c := range best {
		q.Choices = append(q.Choices, Choice{Value: about(c.title, AsDate), Example: c.title + ": " + c.examples()})
	}
	return nil, r.ask(q)
}

func sameDays(g *grid, a, b *column) bool {
	for i := range g.days {
		one, other := dayIn(g.table, a.at(i).value, true), dayIn(g.table, b.at(i).value, true)
		if one.form != noDay && other.form != noDay && (one.dates != other.dates || one.number != other.number) {
			return false
		}
	}
	return true
}
