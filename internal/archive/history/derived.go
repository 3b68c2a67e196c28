package history

import (
	"cmp"
	"math"
	"slices"
)

// enoughDays is how many days it takes for a pattern in a column's numbers to be no accident.
const enoughDays = 7

// isDerived knows the numbers that a formula has made from the rest of the sheet, whatever their title:
// a count of the rows, a streak, a running total, and a total or a share of the day's hobbies.
func (g *grid) isDerived(c *column, others []*column) bool {
	if c.unit != "" || c.isMarks() || !c.mostly(numberCell) || len(g.days) < enoughDays || len(c.distinct) < 3 {
		return false
	}
	marks := slices.DeleteFunc(slices.Clone(others), func(other *column) bool { return !other.isMarks() })
	done := func(i int) (n float64) {
		for _, other := range marks {
			if other.at(i).isDone() {
				n++
			}
		}
		return n
	}
	sum := func(i int) (n float64) {
		for _, other := range others {
			n += other.at(i).n
		}
		return n
	}
	row := func(i int) float64 { return c.at(0).n + float64(i)*math.Copysign(1, c.at(1).n-c.at(0).n) }
	return c.filled == len(g.days) && !c.namesDoing() && c.follows(row, 1) ||
		len(marks) > 1 && (c.follows(done, 1) || c.follows(done, 1/float64(len(marks))) || c.follows(done, 100/float64(len(marks)))) ||
		len(others) > 1 && c.follows(sum, 1) ||
		slices.ContainsFunc(others, func(other *column) bool { return c.follows(other.streak(), 1) || c.follows(other.total(), 1) })
}

// follows reports whether each of the column's numbers is a multiple of what a formula gives for its row, as rounded.
func (c *column) follows(formula func(i int) float64, times float64) bool {
	const rounding = 0.02
	for i := range c.cells {
		want, v := formula(i)*times, c.at(i)
		if v.kind != numberCell && want != 0 || math.Abs(v.n-want) > min(rounding*want, 0.5) {
			return false
		}
	}
	return true
}

// streak returns a formula that must be called for each row in turn.
func (c *column) streak() func(i int) float64 {
	var days float64
	return func(i int) float64 {
		if days++; !c.at(i).isDone() {
			days = 0
		}
		return days
	}
}

// total is like streak.
func (c *column) total() func(i int) float64 {
	var sum float64
	return func(i int) float64 {
		if v := c.at(i); v.isDone() {
			sum += cmp.Or(v.n, 1)
		}
		return sum
	}
}

// leaveSideTables finds each small table that stands beside the days: its labels, and the numbers that go with them.
func (g *grid) leaveSideTables() {
	var labels *column
	for _, c := range g.columns {
		switch {
		case c.said || c.filled == 0:
			labels = nil
		case c.isText() && (g.labelsColumns(c) || c.afterGap && c.use != AsNote), c.afterGap && c.use == Unused && len(c.cells) < len(g.days):
			labels, c.use = c, Unused
		case labels != nil && !c.afterGap && (!c.isMarks() || c.title != c.written) && len(c.cells) <= len(labels.cells) && (len(labels.cells) < len(g.days) || g.labelsColumns(labels)):
			c.use = Unused
		default:
			labels = nil
		}
	}
}
