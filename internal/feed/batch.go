package feed

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/rank"
	"pastime/internal/record"
)

// One more than a page, to know whether there is a next page.
const batchSize = PageSize + 1

// batch is a stretch of a feed as someone signed out sees it.
type batch struct {
	items []item
	next  Cursor // the zero Cursor at the end of the feed
}

type item struct {
	card record.Card
	at   Cursor
}

func (s *Service) loadBatch(ctx context.Context, q Query) (batch, error) {
	if q.After == (Cursor{}) {
		q.After.Last = rank.Start
	}
	if q.Sort == Newest {
		return s.recentBatch(ctx, q, nil, false)
	}
	o, err := s.orderFor(ctx, q)
	if err != nil {
		return batch{}, err
	}
	q.After.Order = o.id
	if q.After.Recent {
		// A record that was ranked after a whole snapshot was taken has not been shown yet.
		return s.recentBatch(ctx, q, recordIDs(o.entries), !o.whole())
	}
	return s.rankedBatch(ctx, q, o)
}

// orderFor returns the snapshot that a reader is on, or a new one for a reader who is starting.
func (s *Service) orderFor(ctx context.Context, q Query) (order, error) {
	if q.After != (Cursor{Last: rank.Start}) {
		return s.findOrder(ctx, q.After.Order), nil
	}
	top, err := s.ranking.Top(ctx, orderSize)
	if err != nil {
		return order{}, err
	}
	return s.keepOrder(ctx, top), nil
}

// rankedBatch reads on in the snapshot, and beyond it by score and id.
func (s *Service) rankedBatch(ctx context.Context, q Query, o order) (b batch, err error) {
	entries := o.after(q.After.Last)
	beyond := len(entries) == 0 && !o.whole()
	if beyond {
		if entries, err = s.ranking.After(ctx, q.After.Last, batchSize); err != nil {
			return batch{}, err
		}
	}
	if len(entries) == 0 {
		return batch{next: Cursor{Order: o.id, Recent: true, Last: rank.Start}}, nil
	}
	entries = entries[:min(len(entries), batchSize)]
	b.next = Cursor{Order: o.id, Last: entries[len(entries)-1]}
	if beyond {
		shown := recordIDs(o.entries)
		entries = slices.DeleteFunc(entries, func(e rank.Entry) bool { return slices.Contains(shown, e.RecordID) })
	}
	b.items, err = s.items(ctx, account.Viewer{}, q.After, entries)
	return b, err
}

// recentBatch reads on by time, leaving out the given records, and with unranked all that have a score.
func (s *Service) recentBatch(ctx context.Context, q Query, except []int64, unranked bool) (b batch, err error) {
	q.After.Recent = true
	entries, err := selectRecent(ctx, s.db, q, except, unranked)
	if err != nil {
		return batch{}, err
	}
	if len(entries) == batchSize {
		b.next = q.After
		b.next.Last = entries[batchSize-1]
	}
	b.items, err = s.items(ctx, account.Viewer{}, q.After, entries)
	return b, err
}

// items reads the entries' cards through the visibility rule, and gives each its cursor.
func (s *Service) items(ctx context.Context, viewer account.Viewer, at Cursor, entries []rank.Entry) ([]item, error) {
	ids := recordIDs(entries)
	cards, err := s.records.Cards(ctx, viewer, ids)
	items := make([]item, len(cards))
	for i, card := range cards {
		at.Last = entries[slices.Index(ids, card.ID)]
		items[i] = item{card: card, at: at}
	}
	return items, err
}
