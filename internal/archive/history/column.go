package history

import (
	"math"
	"slices"
	"strings"

	"pastime/internal/platform/text"
)

// column is a column of a person's own sheet, with what its cells have in common.
type column struct {
	title    string // no other column has it
	written  string // The title may have been numbered.
	untitled bool
	place    int    // in its header
	afterGap bool   // An empty column is on its left.
	cells    []cell // one for each day, up to the last that has any

	use        Use    // empty until it is known
	said       bool   // by the person
	name, unit string // of the hobby that it is, or belongs to

	count    [kinds]int
	filled   int
	holds    verdict
	distinct []*value // the first few
	varied   bool     // It has more than those.
	most     float64  // of its numbers
	whole    bool     // They are all whole, and none is negative.
}

type cell struct {
	*value
	line int32
}

var emptyValue = parseValue("")

func (c *column) at(i int) cell {
	if i >= len(c.cells) || c.cells[i].value == nil {
		return cell{value: emptyValue}
	}
	return c.cells[i]
}

func (c *column) put(i int, v *value, line int) {
	const few = 12
	if v.kind == blankCell {
		return
	}
	if i >= len(c.cells) {
		c.cells = append(c.cells, make([]cell, i+1-len(c.cells))...)
	}
	c.cells[i] = cell{v, int32(line)}
	if v.kind == numberCell {
		c.most, c.whole = max(c.most, v.n), (c.whole || c.count[numberCell] == 0) && v.n >= 0 && v.n == math.Trunc(v.n)
	}
	c.count[v.kind], c.filled = c.count[v.kind]+1, c.filled+1
	if v.isSure() {
		c.holds |= v.says
	}
	if !c.varied && !c.has(v.text) {
		if c.varied = len(c.distinct) == few; !c.varied {
			c.distinct = append(c.distinct, v)
		}
	}
}

func (c *column) has(text string) bool {
	return slices.ContainsFunc(c.distinct, func(v *value) bool { return v.text == text })
}

// mostly reports whether two thirds of the column's cells, and at least one, are of some kinds.
func (c *column) mostly(some ...kind) bool {
	n := 0
	for _, k := range some {
		n += c.count[k]
	}
	return n > 0 && 3*n >= 2*c.filled
}

// isSure reports whether the cells say if a hobby was done. A remark here and there makes no difference.
func (c *column) isSure() bool {
	return c.mostly(markCell, numberCell, measureCell, durationCell) || c.holds&(saysYes|saysTick|saysX) != 0 && 2*c.count[markCell] >= c.filled && c.filled > 2
}

// isText reports whether the cells could be names.
func (c *column) isText() bool {
	return c.count[textCell] > 0 && !c.isSure() && 2*c.count[textCell] >= c.filled
}

// isTextOrNo is isText for a column in which most days may be "Rest" or a dash.
func (c *column) isTextOrNo() bool {
	return c.count[textCell] > 0 && c.holds&(saysDone|saysX) == 0 && c.mostly(textCell, markCell)
}

// isMarks reports whether the cells are yes and no, or 1 and 0, and so no amounts.
func (c *column) isMarks() bool {
	return c.isSure() && c.count[measureCell]+c.count[durationCell] == 0 && (c.count[numberCell] == 0 || c.whole && c.most <= 1)
}

func (c *column) examples() string {
	const shown, length = 3, 24
	var texts []string
	for _, v := range c.distinct[:min(len(c.distinct), shown)] {
		texts = append(texts, text.Excerpt(oneLine(text.Mend(text.Excerpt(v.text, length))), length))
	}
	return strings.Join(texts, " · ")
}
