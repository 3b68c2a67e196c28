package history

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// layout is where a sheet has its dates.
type layout struct {
	score    int // 0 if it has none
	form     dayForm
	sideways bool
	column   int       // of the dates, or of the first if they are sideways
	above    []sampled // the rows down to the header, or to the row of dates
}

// isSummary reports whether the dates are titled as weeks, months or years.
func (l layout) isSummary() bool {
	return l.score > 0 && !l.sideways && periodTitles[keyOf(cellAt(l.above[len(l.above)-1].cells, l.column))]
}

// sampled is one of a table's first rows.
type sampled struct {
	cells  []string
	from   splitter
	beyond splitter
	words  int // how many of its cells could be titles
}

// locate finds a sheet's dates, down a column or along a row, with the separator that shows the most of them.
func (r *reading) locate(t *table) (best layout) {
	for _, separator := range []byte(separators) {
		rows := sampleRows(t.body, separator)
		for _, l := range []layout{r.locateDown(t, rows), r.locateAcross(t, rows)} {
			if l.score > best.score {
				best = l
			}
		}
	}
	if best.score == 0 {
		return r.locateAlone(t)
	}
	return best
}

// locateAlone finds a list of dates with nothing beside them.
func (r *reading) locateAlone(t *table) layout {
	rows := sampleRows(t.body, '\t')
	if l := r.locateIn(t, rows, 0); l.form == fullDate && !slices.ContainsFunc(rows, func(row sampled) bool { return len(row.cells) > 1 }) {
		return l
	}
	return layout{}
}

// sampleRows returns the first rows that are not empty. It passes over a line that is no row, as a title may be.
func sampleRows(body splitter, separator byte) (rows []sampled) {
	const enoughBytes = 2 * megabyte
	size := len(body.rest)
	for body.separator = separator; body.rest != "" && len(rows) < 2*headerLines && size-len(body.rest) < enoughBytes; {
		from := body
		cells, problem := body.row(nil)
		if problem != "" || len(cells) == 1 && body.line > from.line+1 {
			_, body.rest, _ = strings.Cut(from.rest, "\n")
			if body.line = from.line + 1; body.line > 2*headerLines {
				break
			}
		} else if cmp.Or(cells...) != "" {
			rows = append(rows, sampled{cells: cells, from: from, beyond: body})
		}
	}
	return rows
}

func cellAt(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}

func (r *reading) locateDown(t *table, rows []sampled) (best layout) {
	width := 0
	for i, row := range rows {
		width = max(width, len(row.cells))
		for _, cell := range row.cells[:min(len(row.cells), maxTitles)] {
			rows[i].words += r.wordsIn(cell)
		}
	}
	for i := range min(width, maxTitles) {
		if l := r.locateIn(t, rows, i); l.score > best.score && width > 1 {
			best = l
		}
	}
	return best
}

// wordsIn returns 1 for a cell that could be a title.
func (r *reading) wordsIn(cell string) int {
	if kind := r.value(cell).kind; kind == textCell || kind == symbolCell || kind == markCell && len(cell) > len("yes") {
		return 1
	}
	return 0
}

// locateIn scores one column, and finds the header above its dates.
func (r *reading) locateIn(t *table, rows []sampled, column int) layout {
	var run dateRun
	titled, first, expected := -1, -1, false
	for i, row := range rows {
		v := r.value(cellAt(row.cells, column))
		d := dayIn(t, v, expected)
		switch run.add(d); {
		case d.form != noDay && (first < 0 || first == 0 || first < titled):
			first = i
		case d.form != noDay, v.kind != textCell, first > max(titled, 0) && (titled >= 0 || run.counts[fullDate]+run.counts[shortDate] > 1):
		case dateRank(v.text) > 0:
			titled, expected = i, true
		case (caption{}).with(v.text).month != 0:
			expected = true
		}
	}
	if first < titled {
		titled = -1
	}
	score, form := run.score()
	if form == fullDate && titled < 0 && r.lacksHeader(rows, column) {
		none := sampled{cells: make([]string, len(rows[0].cells)), from: rows[0].from, beyond: rows[0].from}
		return layout{score: score, form: form, column: column, above: []sampled{none}}
	}
	header := r.headerAmong(rows[:max(first, 0)], titled, column)
	if header < 0 {
		return layout{}
	}
	return layout{score: score, form: form, column: column, above: rows[:header+1]}
}

// lacksHeader reports whether the first row is a day like the next, with no word where that has a mark or a number.
func (r *reading) lacksHeader(rows []sampled, column int) bool {
	first, next := rows[0].cells, rows[min(1, len(rows)-1)].cells
	if r.value(cellAt(first, column)).kind != dateCell || r.value(cellAt(next, column)).kind != dateCell {
		return false
	}
	for i, cell := range first[:min(len(first), maxTitles)] {
		if r.value(cell).kind == textCell && r.value(cellAt(next, i)).isSure() {
			return false
		}
	}
	return true
}

// headerAmong returns the row that has the dates' title, or else the last with the most words. A row of hobbies
// may also lie under the first, whose titles then group them.
func (r *reading) headerAmong(rows []sampled, titled, column int) int {
	words := func(i int) int { return rows[i].words - r.wordsIn(cellAt(rows[i].cells, column)) }
	if titled >= 0 {
		if next := titled + 1; next < len(rows) && cellAt(rows[next].cells, column) == "" && words(next) > words(titled) {
			return next
		}
		return titled
	}
	header, most := -1, 1
	for i := range rows {
		if n := words(i); n >= most && len(rows[i].cells) > 1 {
			header, most = i, n
		}
	}
	return header
}

// locateAcross finds the first row of days under which hobbies are named.
func (r *reading) locateAcross(t *table, rows []sampled) (best layout) {
	const aTitle = 8 // the score of a row with two dates, which may only say when the sheet starts and ends
	for i, row := range rows[:min(len(rows), headerLines)] {
		score, form, first := r.daysAlong(t, row.cells)
		if score <= best.score || first <= 0 || best.score > aTitle {
			continue
		}
		for _, next := range rows[i+1 : min(i+4, len(rows))] {
			named := slices.ContainsFunc(next.cells[:min(first, len(next.cells))], func(cell string) bool { return r.value(cell).kind == textCell })
			if named && dayIn(t, r.value(cellAt(next.cells, first)), false).form < shortDate {
				best = layout{score: score, form: form, sideways: true, column: first, above: rows[:i+1]}
			}
		}
	}
	return best
}

// daysAlong scores a row, and returns where its days start.
func (r *reading) daysAlong(t *table, cells []string) (score int, form dayForm, first int) {
	const week = 7
	var run dateRun
	days := make([]dayForm, len(cells))
	for i, cell := range cells {
		v := r.value(cell)
		d := dayIn(t, v, v.n < 10_000 && v.n == math.Trunc(v.n))
		run.add(d)
		if d.form != dayNumber || d.number == 1 {
			days[i] = d.form
		}
	}
	if score, form = run.score(); form == dayNumber && score < week {
		return 0, noDay, 0
	}
	return score, form, slices.Index(days, form)
}
