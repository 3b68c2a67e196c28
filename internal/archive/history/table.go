package history

import (
	"cmp"
	"errors"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// table is a CSV file. It is walked several times rather than held as cells.
type table struct {
	file       string
	header     string // the line, as written
	headerLine int
	titles     []string // as written
	keys       []string // as compared
	body       splitter
	dates      map[string]readings
	leaves     func(row) bool // if set, the rows that walks pass over
	carried    *int           // if set, the column in which an empty cell repeats the one above
	sheet      *sheetInfo     // if it is a workbook's
}

func newTable(file, text string) *table {
	return &table{file: file, body: splitter{rest: text, line: 1}, dates: map[string]readings{}}
}

// title returns a column's title as people are shown it, or else its number.
func (t *table) title(i int) string { return titleAt(t.titles, i) }

func titleAt(titles []string, i int) string {
	if i < len(titles) {
		if title := quotable(oneLine(text.Mend(unguardCell(titles[i])))); !text.Blank(title) {
			return title
		}
	}
	return "#" + strconv.Itoa(i+1)
}

// row is a row that is not empty. Its cells are overwritten by the next row.
type row struct {
	place
	keys, cells []string
}

// get returns the cell in a column, or "" if the table or the row has none.
func (r row) get(column string) string { return r.cell(slices.Index(r.keys, column)) }

func (r row) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return tidy(r.cells[i])
}

// tidy makes a text fit to be stored.
func tidy(s string) string {
	return strings.TrimSpace(norm.NFC.String(strings.ReplaceAll(s, "\x00", "")))
}

// typed is cell for what a person has typed, which a guard may have kept from running as a formula.
func (r row) typed(i int) string { return strings.TrimSpace(unguardCell(r.cell(i))) }

func (r row) badValue(column, title string) error {
	return r.fault("history.bad_value", Args{Name: title, Value: r.get(column)})
}

// errSeenEnough ends a walk early.
var errSeenEnough = errors.New("seen enough")

// each visits the rows, passing over empty ones and repeats of the header.
func (t *table) each(visit func(row) error) error {
	var above string
	return t.eachRow(func(row row) error {
		if slices.Equal(row.cells, t.titles) || t.leaves != nil && t.leaves(row) {
			return nil
		}
		if i := t.carried; i != nil && *i < len(row.cells) {
			above = cmp.Or(row.cells[*i], above)
			row.cells[*i] = above
		}
		return visit(row)
	})
}

// eachRow visits every row that is not empty.
func (t *table) eachRow(visit func(row) error) error {
	body, r := t.body, row{place: place{file: t.file}, keys: t.keys}
	for body.rest != "" {
		var problem string
		r.line = body.line
		if r.cells, problem = body.row(r.cells[:0]); problem != "" {
			return r.fault(problem, Args{Limit: MaxColumns})
		}
		if cmp.Or(r.cells...) == "" {
			continue
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// count holds all the tables of a file to the limit on rows.
func (r *reading) count(at place) error {
	if r.rows++; r.rows > MaxRows {
		return at.tooLarge("history.too_many_rows", MaxRows)
	}
	return nil
}

// admit checks a table's text, shape and length before anything is made of it. Columns other than
// the known ones are listed as left out, if they hold anything.
func (r *reading) admit(t *table, known ...string) error {
	if err := r.checkEncoding(t); err != nil {
		return err
	}
	if len(t.keys) > maxTitles {
		return place{t.file, t.headerLine}.tooLarge("history.too_many_columns", maxTitles)
	}
	unknown := make([]bool, len(t.keys))
	for i, key := range t.keys {
		unknown[i] = !slices.Contains(known, key)
		if !unknown[i] && slices.Index(t.keys, key) < i {
			return place{t.file, t.headerLine}.fault("history.column_twice", Args{Name: t.titles[i]})
		}
	}
	return t.each(func(row row) error {
		if err := r.count(row.place); err != nil {
			return err
		}
		for i, cell := range row.cells {
			switch {
			case cell == "":
			case i >= len(t.keys) && t.sheet != nil: // No separator can have pushed it there.
				r.leaveOut(row.place, "history.left_column", Args{Name: t.title(i)})
			case i >= len(t.keys):
				return row.fault("history.extra_cell", Args{Value: cell})
			case unknown[i]:
				unknown[i] = false
				r.leaveOut(row.place, "history.left_column", Args{Name: t.title(i)})
			}
		}
		return nil
	})
}

// eachDay visits the rows with the date that each has in a column.
func (r *reading) eachDay(t *table, column string, visit func(row, day.Date) error) error {
	order, err := r.settleOrder(func(visit func(place, string, readings) error) error {
		return t.each(func(row row) error {
			written := row.get(column)
			return visit(row.place, written, t.date(written))
		})
	})
	if err != nil {
		return err
	}
	return t.each(func(row row) error { return visit(row, t.date(row.get(column))[order]) })
}

// date is parseDate with a memory: a date comes up for each hobby and on each walk.
func (t *table) date(written string) readings {
	const remembered = 100 * 366
	dates, ok := t.dates[written]
	if !ok {
		if dates = t.sheet.parseDate(written); len(t.dates) < remembered {
			t.dates[written] = dates
		}
	}
	return dates
}

// rekey has a table's columns known by their places, as their titles may repeat, and returns the keys of those that are in use.
func (t *table) rekey(date int, inUse func(i int) bool) (known []string) {
	for i := range t.keys {
		if t.keys[i] = strconv.Itoa(i); i == date {
			t.keys[i] = "date"
		}
		if inUse(i) {
			known = append(known, t.keys[i])
		}
	}
	return known
}

var originSeed = maphash.MakeSeed()

// origin returns a hash of the row's cells, apart from one.
func (r row) origin(except int) (sum uint64) {
	for i, cell := range r.cells {
		if i != except && cell != "" {
			sum += maphash.String(originSeed, cell) * uint64(2*i+1)
		}
	}
	return sum
}
