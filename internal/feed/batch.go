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

// batch is a stretch of a feed as someone signed out sees it, or of one viewer's Following.
type batch struct {
	items []item
	next  Cursor // the zero Cursor at the end of the feed
}

type item struct {
	card *record.Card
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
	if q.After.Recent && q.Sort == Hot {
		// A record that was ranked after a whole snapshot was taken has not been shown yet.
		return s.recentBatch(ctx, q, recordIDs(o.entries), !o.whole(q))
	}
	return s.rankedBatch(ctx, q, o)
}

// orderFor returns the snapshot that a reader is on, or a new one for a reader who is starting.
func (s *Service) orderFor(ctx context.Context, q Query) (order, error) {
	if q.After != (Cursor{Last: rank.Start}) {
		return s.findOrder(ctx, q.After.Order), nil
	}
	top, err := s.ranked(ctx, q, q.orderSize())
	if err != nil {
		return order{}, err
	}
	return s.keepOrder(ctx, top), nil
}

// ranked returns the n entries that rank next below the query's cursor.
func (s *Service) ranked(ctx context.Context, q Query, n int) ([]rank.Entry, error) {
	switch {
	case q.Sort == Viewed:
		return selectViewed(ctx, s.db, q, q.Period.First(s.from.Views.Today()), n)
	case q.Category != "":
		return selectHotOfCategory(ctx, s.db, q, n)
	case q.After.Last == rank.Start:
		return s.from.Ranking.Top(ctx, n)
	}
	return s.from.Ranking.After(ctx, q.After.Last, n)
}

// rankedBatch reads on in the snapshot, and beyond it by score and id.
func (s *Service) rankedBatch(ctx context.Context, q Query, o order) (b batch, err error) {
	entries := o.after(q.After.Last)
	beyond := len(entries) == 0 && !o.whole(q)
	if beyond {
		if entries, err = s.ranked(ctx, q, batchSize); err != nil {
			return batch{}, err
		}
	}
	if len(entries) == 0 && q.Sort == Viewed {
		return batch{}, nil
	} else if len(entries) == 0 {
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
func (s *Service) recentBatch(ctx context.Context, q Query, except []int64, unranked bool) (batch, error) {
	entries, err := selectRecent(ctx, s.db, q, except, unranked)
	if err != nil {
		return batch{}, err
	}
	return s.timedBatch(ctx, account.Viewer{}, q, entries)
}

// followingBatch reads on by time, in what the people whom the viewer follows let them see.
func (s *Service) followingBatch(ctx context.Context, viewer account.Viewer, q Query) (batch, error) {
	if q.After == (Cursor{}) {
		q.After.Last = rank.Start
	}
	entries, err := selectFollowing(ctx, s.db, viewer.ID, q)
	if err != nil {
		return batch{}, err
	}
	return s.timedBatch(ctx, viewer, q, entries)
}

func (s *Service) timedBatch(ctx context.Context, viewer account.Viewer, q Query, entries []rank.Entry) (b batch, err error) {
	q.After.Recent = true
	if len(entries) == batchSize {
		b.next = q.After
		b.next.Last = entries[batchSize-1]
	}
	b.items, err = s.items(ctx, viewer, q.After, entries)
	return b, err
}

// items reads the entries' cards through the visibility rule, and gives each its cursor.
func (s *Service) items(ctx context.Context, viewer account.Viewer, at Cursor, entries []rank.Entry) ([]item, error) {
	ids := recordIDs(entries)
	cards, err := s.from.Records.Cards(ctx, viewer, ids)
	items := make([]item, len(cards))
	for i, card := range cards {
		at.Last = entries[slices.Index(ids, card.ID)]
		items[i] = item{card: card, at: at}
	}
	return items, err
}
