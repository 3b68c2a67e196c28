package history

import (
	"cmp"
	"maps"
	"slices"

	"pastime/internal/platform/text"
)

// wide reads a sheet with a column for each hobby. It reads nothing, and says so, if no column is one.
func (r *reading) wide(t *table, l layout) (read bool, err error) {
	listed, shown := len(r.leftOut), len(r.columns)
	g, err := r.gatherDown(t, l)
	if err != nil {
		return false, err
	}
	date := Column{Title: t.title(l.column), Use: AsDate, Said: r.answers.Columns[text.Key(t.title(l.column))] == AsDate}
	if len(g.days) > 0 {
		date.Examples = quotable(g.days[0].written)
	}
	if !slices.ContainsFunc(r.columns, func(c Column) bool { return c.Title == date.Title }) {
		r.columns = append(r.columns, date)
	}
	if read, err = r.readGrid(g); !read && err == nil {
		maps.DeleteFunc(r.listed, func(_ subject, i int) bool { return i >= listed })
		r.leftOut, r.columns = r.leftOut[:listed], r.columns[:shown]
	}
	return read, err
}

// readGrid reports whether any column is a hobby.
func (r *reading) readGrid(g *grid) (bool, error) {
	if err := r.findHobbies(g); err != nil || g.using(AsHobby, AsTimed) == nil {
		return false, err
	}
	r.rows, r.cells = r.rows+len(g.days), r.cells+len(g.days)*len(g.columns)
	w := wideReading{reading: r, grid: g}
	err := w.group()
	if r.show(g.columns); err != nil {
		return true, err
	}
	dates, err := r.datesOf(g)
	for i := 0; err == nil && i < len(dates); i++ {
		err = w.readDay(i, dates[i])
	}
	return true, err
}

// findHobbies gives each column its use.
func (r *reading) findHobbies(g *grid) error {
	for _, c := range g.columns {
		var use Use
		if use, c.name, c.unit = c.guess(); c.use.isHobby() {
			c.name = cmp.Or(c.name, c.written)
		}
		if c.use = cmp.Or(c.use, use); !c.said && r.answers.Hobby != "" && c.use.isHobby() {
			c.use = Unused
		}
		if c.title != c.written && c.name == c.written && c.use.isHobby() {
			c.name = c.title
		}
	}
	g.leaveSideTables()
	for _, c := range slices.Backward(g.columns) {
		if c.use != AsHobby || c.said {
			continue
		}
		if g.isDerived(c, slices.DeleteFunc(slices.Clone(g.columns), func(other *column) bool { return other == c || !other.use.isHobby() })) {
			c.use = Unused
		} else if uses := g.rivalUses(c); uses != nil {
			return r.askUse(g.top(), "history.ask_use", c, uses...)
		}
	}
	return nil
}

// wideReading reads the days of a grid whose columns have their uses.
type wideReading struct {
	*reading
	grid     *grid
	hobbies  []*wideHobby
	notes    []*column // of the whole day
	decimals decimals
	crosses  wordSet // the x's that some column sets against a tick, and so mean no
}

// wideHobby is the columns about one hobby, such as "Running", "Running (km)" and "Running notes".
type wideHobby struct {
	*draft
	columns []*column
}

// group starts the hobbies, and gives each detail to the one that it names, or else to the one on its left.
func (w *wideReading) group() error {
	g, byName := w.grid, map[string]*wideHobby{}
	w.decimals.point, w.crosses = g.sheet != nil, wordSet{}
	for _, c := range g.columns {
		if key := text.Key(c.name); c.use.isHobby() && byName[key] == nil {
			d, err := w.hobbyNamed(g.top(), c.name)
			if err != nil {
				return err
			}
			byName[key] = &wideHobby{draft: d}
			w.hobbies = append(w.hobbies, byName[key])
		}
	}
	left := w.hobbies[0]
	for _, c := range g.columns {
		owner := byName[text.Key(c.name)]
		if c.use.isHobby() {
			left = owner
		}
		if c.said && !slices.Contains(wideUses, c.use) {
			return g.top().fault("history.use_needs_names", Args{Name: c.title})
		}
		if err := w.place(c, owner, left); err != nil {
			return err
		}
	}
	return nil
}

var wideUses = []Use{AsHobby, AsTimed, AsNote, AsMinutes, AsHours, AsAmount, AsActivity, Unused}

func (w *wideReading) place(c *column, owner, left *wideHobby) error {
	repeated := c.title != c.written || w.grid.byTitle[text.Key(c.written+" (2)")] != nil
	switch {
	case c.use == Unused || !slices.Contains(wideUses, c.use) || c.use == AsActivity && !c.said:
		c.use = Unused
	case owner != nil:
	case c.use == AsNote && !repeated:
		w.notes = append(w.notes, c)
		return nil
	case c.said || repeated || c.use == AsNote || c.goesWith(left):
		owner = left
	case c.use == AsAmount && c.unit != "": // "Steps" is a hobby of its own.
		d, err := w.hobbyNamed(w.grid.top(), c.title)
		if err != nil {
			return err
		}
		owner, c.use = &wideHobby{draft: d}, AsHobby
		w.hobbies = append(w.hobbies, owner)
	default:
		c.use = Unused
	}
	if c.use == Unused {
		if args := (Args{Name: c.title, Value: c.examples()}); c.filled > 0 && c.untitled {
			w.leaveOut(w.grid.top(), "history.left_untitled", args)
		} else if c.filled > 0 {
			w.leaveOut(w.grid.top(), "history.left_not_hobby", args)
		}
		return nil
	}
	owner.columns = append(owner.columns, c)
	w.learnFrom(c)
	return nil
}

// goesWith reports whether a column has something only on days on which a hobby was done.
func (c *column) goesWith(h *wideHobby) bool {
	for i := range c.cells {
		if c.at(i).isDone() && !slices.ContainsFunc(h.columns, func(other *column) bool { return other.at(i).isDone() || other.at(i).says == saysX }) {
			return false
		}
	}
	return len(h.columns) > 0
}

// learnFrom notes what a column shows of how the sheet writes its numbers and its marks.
func (w *wideReading) learnFrom(c *column) {
	for i := range c.cells {
		v := c.at(i)
		if w.decimals.see(v.number); v.says == saysX && c.holds&saysTick != 0 {
			w.crosses[v.text] = true
		}
	}
}
