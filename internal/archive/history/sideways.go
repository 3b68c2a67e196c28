package history

import (
	"slices"
	"strconv"

	"pastime/internal/platform/text"
)

// turning makes a grid of a sheet with a row for each hobby and a column for each day. It may have a row of days for each month.
type turning struct {
	*reading
	grid    *grid
	form    dayForm
	names   int // the place of the column that has them
	caption caption
	above   [][]string // the rows since the last hobby's, which may name months

	titles  []string  // of the latest row of days
	days    []gridDay // by their place in it
	indexes []int     // of those in the grid; nil until a hobby's row follows
	header  titleSet
}

func (r *reading) sideways(t *table, l layout) error {
	axis := l.above[len(l.above)-1]
	t.setHeader(nil, "", axis.from.line, axis.from)
	if err := r.checkEncoding(t); err != nil {
		return err
	}
	turn := turning{reading: r, grid: newGrid(t), form: l.form, caption: captionOf(t, l.above[:len(l.above)-1])}
	turn.names = r.namesAmong(axis, l.column)
	for _, row := range l.above[:len(l.above)-1] {
		turn.above = append(turn.above, row.cells)
	}
	if err := t.eachRow(turn.row); err != nil {
		return err
	}
	read, err := r.readGrid(turn.grid)
	if err == nil && !read {
		r.show(turn.grid.columns)
		return place{file: t.file}.fault("history.no_hobby_rows", Args{})
	}
	return err
}

// namesAmong returns which of the columns before the days names the hobbies: by its title, or else the one with the most names.
func (r *reading) namesAmong(axis sampled, days int) (best int) {
	most, rows := 0, sampleRows(axis.beyond, axis.beyond.separator)
	for i := range min(days, maxTitles) {
		names := map[string]bool{}
		for _, row := range rows {
			if v := r.value(cellAt(row.cells, i)); v.kind == textCell {
				names[v.text] = true
			}
		}
		score := len(names)
		if rank := nameRank(axis.cells[i]); score > 0 && rank >= 0 && rank < len(nameTitles)-1 {
			score += len(rows) * (len(nameTitles) - rank)
		}
		if score > most {
			best, most = i, score
		}
	}
	return best
}

func (turn *turning) row(row row) error {
	if err := turn.count(row.place); err != nil {
		return err
	}
	name := turn.value(cellAt(row.cells, turn.names))
	if turn.isDays(row, name) {
		turn.startDays(row)
		return nil
	}
	marked := false
	for i, d := range turn.days[:min(len(turn.days), len(row.cells))] {
		marked = marked || d.form != noDay && row.cells[i] != "" && (name.kind != blankCell || turn.value(row.cells[i]).isDone())
	}
	if !marked {
		const most = 5
		turn.above = append(turn.above[max(0, len(turn.above)-most):], slices.Clone(row.cells))
		if turn.grid.byTitle[text.Key(name.text)] == nil && (caption{}).withAll(row.cells) == (caption{}) {
			turn.leaveUndated(row)
		}
		return nil
	}
	return turn.addHobby(row)
}

// isDays tells a later row of days from a row of counts, such as a streak.
func (turn *turning) isDays(row row, name *value) bool {
	if turn.titles == nil {
		return true
	}
	corner := name.kind == blankCell || name.text == cellAt(turn.titles, turn.names) || dateRank(name.text) > 0 || (caption{}).with(name.text).month != 0
	if !corner && (turn.form != fullDate || !slices.ContainsFunc(row.cells, func(cell string) bool { return turn.value(cell).kind == dateCell })) {
		return false
	}
	_, form, _ := turn.daysAlong(turn.grid.table, row.cells)
	return form == turn.form
}

func (turn *turning) startDays(row row) {
	turn.titles, turn.days, turn.indexes, turn.header = slices.Clone(row.cells), make([]gridDay, len(row.cells)), nil, titleSet{}
	_, _, first := turn.daysAlong(turn.grid.table, row.cells)
	for i, cell := range row.cells {
		if turn.form != fullDate {
			for _, above := range turn.above {
				turn.caption = turn.caption.withAll([]string{cellAt(above, i)})
			}
		}
		if d := dayIn(turn.grid.table, turn.value(cell), true); i >= first && (d.form == turn.form || d.form == fullDate) {
			d.line, d.caption = row.line, turn.caption
			turn.days[i] = d
		} else if i < first {
			turn.caption = turn.caption.with(cell)
		}
	}
	turn.above = nil
}

func (turn *turning) addHobby(row row) error {
	g := turn.grid
	if turn.indexes == nil {
		turn.indexes = make([]int, len(turn.days))
		for i, d := range turn.days {
			if turn.indexes[i] = len(g.days); d.form != noDay {
				g.days = append(g.days, d)
			}
		}
	}
	title, untitled := titleAt(row.cells, turn.names), cellAt(row.cells, turn.names) == ""
	if untitled {
		title = "#" + strconv.Itoa(row.line)
	}
	c := turn.columnFor(g, turn.header, title, untitled)
	if err := turn.checkSize(g, row.line); err != nil {
		return err
	}
	if extra := cellAt(row.cells, len(turn.titles)); extra != "" && g.sheet == nil {
		return row.fault("history.extra_cell", Args{Value: extra})
	}
	for i, cell := range row.cells {
		if i < len(turn.days) && turn.days[i].form != noDay {
			c.put(turn.indexes[i], turn.value(cell), row.line)
		} else if cell != "" && i != turn.names {
			turn.leaveOut(row.place, "history.left_column", Args{Name: titleAt(turn.titles, i)})
		}
	}
	turn.above = nil
	return nil
}
