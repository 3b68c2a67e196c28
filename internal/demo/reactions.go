package demo

import (
	"time"

	"pastime/internal/hobby"
	"pastime/internal/reaction"
)

// planReactions decides how many reactions each record gets. A site of a few accounts has too few
// people to reach the average.
func (p *plan) planReactions() {
	d := newDice("appeal")
	appeal := make([]float64, len(p.records))
	for i, e := range p.records {
		age := p.Now.Sub(e.time())
		if p.audience(e) != hobby.Public || age > history {
			continue
		}
		appeal[i] = d.heavy(1.2) * min(1, age.Hours()/6)
		if e.quiet {
			appeal[i] /= 5
		}
	}
	everyoneButAFew := p.Accounts - p.Accounts/5
	for i, n := range share(p.Accounts*reactionsEach, appeal, everyoneButAFew) {
		p.records[i].reactions = int32(n)
	}
}

func (p *plan) reactionRows(yield func([]any) bool) {
	d := newDice("reactions")
	readers := newCrowd(d, p.people)
	for i, e := range p.records {
		for _, who := range readers.draw(int(e.reactions), p.hobbies[e.hobby].owner) {
			if !yield([]any{idAt(i), idAt(who), 1 + d.early(len(reaction.Kinds)), p.soonAfter(d, e.time())}) {
				return
			}
		}
	}
}

// soonAfter returns a time between t and now: mostly within a day of t, and at most a week later.
func (p *plan) soonAfter(d dice, t time.Time) time.Time {
	u := d.Float64()
	return t.Add(time.Duration(u * u * u * float64(min(p.Now.Sub(t), 7*oneDay))))
}
