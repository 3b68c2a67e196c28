package demo

import (
	"cmp"
	"slices"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
	"pastime/internal/record"
)

// entry is a planned record. There may be a million, so it holds numbers and no text.
type entry struct {
	at        int64 // in Unix seconds
	hobby     int32 // a place among the hobbies
	day       day.Date
	reactions int32
	line      int32 // which of its topic's notes it has
	mood      uint8 // which closing sentence it has; 0 for none
	sticker   uint8 // a place in record.Stickers
	quiet     bool  // it has no note
	private   bool  // whatever its hobby's audience
}

func (e entry) time() time.Time { return time.Unix(e.at, 0) }

func (p *plan) planRecord(d dice, hobbyPlace int, date day.Date) {
	h := p.hobbies[hobbyPlace]
	start := p.people[h.owner].calendar.Start(date).Unix()
	// At most 23 hours in, so that it stays within a day that loses an hour.
	at := start + int64(min(h.hour, 21)*3600+d.IntN(2*3600))
	if now := p.Now.Unix(); at > now {
		at = now - d.Int64N(min(now-start, 3600)+1)
	}
	p.records = append(p.records, entry{
		at: at, hobby: int32(hobbyPlace), day: date, sticker: uint8(d.early(len(record.Stickers))),
		quiet: d.chance(0.12), private: d.chance(0.05),
	})
}

func (p *plan) orderRecords() {
	slices.SortFunc(p.records, func(a, b entry) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.hobby, b.hobby)) })
}

func (p *plan) audience(e entry) hobby.Audience {
	if e.private {
		return hobby.Private
	}
	return p.hobbies[e.hobby].audience
}

func (p *plan) recordRows(yield func([]any) bool) {
	d := newDice("records")
	for i, e := range p.records {
		h := p.hobbies[e.hobby]
		activity, note := p.text(e)
		minutes := h.topic.Minutes + 5*(d.IntN(7)-2)
		if !yield([]any{
			idAt(i), idAt(int(e.hobby)), idAt(h.owner), e.day, note, activity,
			string(record.Stickers[e.sticker]), minutes, string(p.audience(e)), e.time(), int64(h.amountIn(minutes + i%7 - 3)),
		}) {
			return
		}
	}
}

func (p *plan) wordRows(yield func([]any) bool) {
	for i, e := range p.records {
		activity, note := p.text(e)
		words := record.Words(note, activity, p.hobbies[e.hobby].name)
		if !yield([]any{idAt(i), words, ngram.Index(words)}) {
			return
		}
	}
}
