package feed

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/rank"
)

// One more than a page, to know whether there is a next page.
const runSize = PageSize + 1

// run is the next few records of a feed. They are only candidates: reading their cards applies the visibility rule.
type run struct {
	entries []rank.Entry
	from    Cursor // where it starts
	next    Cursor // the zero Cursor at the end of the feed
}

// sharedRun reads a run once for all the viewers who want it.
func (s *Service) sharedRun(ctx context.Context, q Query) (run, error) {
	runs, err := s.public.Load(ctx, []Query{q}, func(ctx context.Context, _ []Query) (map[Query]run, error) {
		r, err := s.publicRun(ctx, q)
		return map[Query]run{q: r}, err
	})
	return runs[0], err
}

func (s *Service) publicRun(ctx context.Context, q Query) (run, error) {
	if q.Sort == Newest {
		return s.recentRun(ctx, q, nil, false)
	}
	o, err := s.orderFor(ctx, q)
	if err != nil {
		return run{}, err
	}
	q.After.Order = o.id
	if q.After.Recent && q.Sort == Hot {
		// A record that was ranked after a whole snapshot was taken has not been shown yet.
		return s.recentRun(ctx, q, recordIDs(o.entries), !o.whole(q))
	}
	return s.rankedRun(ctx, q, o)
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

// rankedRun reads on in the snapshot, and beyond it by score and id.
func (s *Service) rankedRun(ctx context.Context, q Query, o order) (r run, err error) {
	entries := o.after(q.After.Last)
	beyond := len(entries) == 0 && !o.whole(q)
	if beyond {
		if entries, err = s.ranked(ctx, q, runSize); err != nil {
			return run{}, err
		}
	}
	if len(entries) == 0 && q.Sort == Viewed {
		return run{}, nil
	} else if len(entries) == 0 {
		return run{next: Cursor{Order: o.id, Recent: true, Last: rank.Start}}, nil
	}
	entries = slices.Clone(entries[:min(len(entries), runSize)]) // A copy lets the rest of the snapshot be freed.
	r.next = Cursor{Order: o.id, Last: entries[len(entries)-1]}
	if beyond {
		shown := recordIDs(o.entries)
		entries = slices.DeleteFunc(entries, func(e rank.Entry) bool { return slices.Contains(shown, e.RecordID) })
	}
	r.entries, r.from = entries, q.After
	return r, nil
}

// recentRun reads on by time, leaving out the given records, and with unranked all that have a score.
func (s *Service) recentRun(ctx context.Context, q Query, except []int64, unranked bool) (run, error) {
	entries, err := selectRecent(ctx, s.db, q, except, unranked)
	return timedRun(q.After, entries), err
}

// followingRun reads on by time, in what the people whom the viewer follows let them see.
func (s *Service) followingRun(ctx context.Context, viewer account.Viewer, q Query) (run, error) {
	entries, err := selectFollowing(ctx, s.db.Batched(), viewer.ID, q)
	return timedRun(q.After, entries), err
}

func timedRun(from Cursor, entries []rank.Entry) run {
	from.Recent = true
	r := run{entries: entries, from: from}
	if len(entries) == runSize {
		r.next = from
		r.next.Last = entries[runSize-1]
	}
	return r
}
