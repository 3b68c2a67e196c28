package share

import (
	"strings"

	"pastime/internal/platform/text"
	"pastime/views/ui"
)

const muted = "#6e635a"

// textLine is a line of a poster, with y at its foot.
type textLine struct {
	text, colour, anchor string
	x, y, size, weight   int
}

// column sets lines one under another, around a middle.
type column struct {
	x, y, room int
	lines      []textLine
}

// set adds a text in at most so many lines. It is made as small as it must be, within bounds, to take only one.
func (c *column) set(words string, most, smallest, largest, weight int, colour string) {
	size := sizeFor(words, c.room, smallest, largest)
	for _, line := range wrap(words, float64(c.room)/float64(size), most) {
		c.y += size * 13 / 10
		c.lines = append(c.lines, textLine{text.Isolated(line), colour, "middle", c.x, c.y, size, weight})
	}
}

// lines sets the poster's words in the middle of the room between its art and its foot.
func (p Poster) lines() []textLine {
	const top, foot, textSize, figuresHeight = artTop + artHeight, 1195, 40, 150
	c := column{x: middle, room: inner}
	c.set(p.Title, 2, 52, 80, 800, ui.Ink)
	c.y += 10
	c.set(p.Subtitle, 1, 30, 36, 500, muted)
	left := foot - top - c.y - 50 - min(len(p.Figures), 1)*figuresHeight
	if p.Text != "" {
		c.y += 20
		c.set(p.Text, left/(textSize*13/10), textSize, textSize, 400, ui.Ink)
	}
	if len(p.Figures) > 0 {
		for i, f := range p.Figures {
			room := inner / len(p.Figures)
			figure := column{x: margin + room*i + room/2, y: c.y + 30, room: room - 16}
			figure.set(f.Value, 1, p.figureSize(), p.figureSize(), 800, ui.Ink)
			figure.set(f.Label, 1, 24, 30, 500, muted)
			c.lines = append(c.lines, figure.lines...)
		}
		c.y += figuresHeight
	}
	for i := range c.lines {
		c.lines[i].y += top + (foot-top-c.y)/2
	}
	return c.lines
}

// figureSize is the same for all of a poster's figures.
func (p Poster) figureSize() int {
	size := 60
	for _, f := range p.Figures {
		size = sizeFor(f.Value, inner/len(p.Figures)-16, 24, size)
	}
	return size
}

func signature(name string) textLine {
	const size, room = 32, 600
	return textLine{strings.Join(wrap(name, room/size, 1), ""), muted, "end", posterWidth - margin, 1258, size, 600}
}
