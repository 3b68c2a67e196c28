package demo

import (
	"pastime/internal/hobby"
	"pastime/internal/record"
)

// Records with this many reactions are those that meet on the first pages of the hot feed.
const popular = 20

// dealNotes hands out each topic's notes in turn, as from a deck. Records that are shown together
// draw from the same deck, so that a page seldom has a note twice.
func (p *plan) dealNotes() {
	type deck struct {
		topic           *topic
		public, popular bool
	}
	d, dealt := newDice("notes"), map[deck]int32{}
	for i := range p.records {
		e := &p.records[i]
		from := deck{p.hobbies[e.hobby].topic, p.audience(*e) == hobby.Public, e.reactions >= popular}
		e.line = dealt[from]
		dealt[from]++
		if d.chance(0.5) {
			e.mood = uint8(1 + d.IntN(240))
		}
	}
}

func (p *plan) text(e entry) (activity, note string) {
	h := p.hobbies[e.hobby]
	activity, note = h.topic.line(int(e.line))
	switch {
	case e.quiet:
		note = ""
	case e.mood > 0:
		moods := p.people[h.owner].book.Moods[record.Stickers[e.sticker]]
		note += " " + moods[int(e.mood)%len(moods)]
	}
	return activity, note
}
