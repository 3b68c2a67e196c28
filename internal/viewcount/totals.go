package viewcount

import (
	"context"
	"slices"
	"sync"
	"time"

	"pastime/internal/platform/mirror"
	"pastime/internal/platform/tally"
)

const shareFor = 750 * time.Millisecond

// Totals returns each record's views, saved or not. The caller has checked that the viewer may see them.
// Views through another instance show within a second, and while Redis is away the saved figures serve.
func (s *Service) Totals(ctx context.Context, records ...int64) ([]int, error) {
	totals, missing, drops := s.shared.get(s.now(), records)
	if len(missing) == 0 {
		return totals, nil
	}
	loaded, err := s.loadTotals(ctx, missing)
	if err != nil {
		return nil, err
	}
	s.shared.put(loaded, drops)
	for i, id := range records {
		if total, ok := loaded[id]; ok {
			totals[i] = total
		}
	}
	return totals, nil
}

func (s *Service) loadTotals(ctx context.Context, records []int64) (map[int64]int, error) {
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	batches, _ := s.Tally.Batches(brief, s.Today(), mirror.Owners(records))
	ids := make([]int64, len(batches))
	for i, batch := range batches {
		ids[i] = batch.ID
	}
	saved, err := selectSaved(ctx, s.db, records, ids)
	if err != nil {
		return nil, err
	}
	batches = slices.DeleteFunc(batches, func(b tally.Batch) bool { return slices.Contains(saved.Batches, b.ID) })
	totals := make(map[int64]int, len(records))
	for i, id := range records {
		totals[id] = saved.Totals[i]
		for _, batch := range batches {
			totals[id] += int(batch.Counts[i])
		}
	}
	return totals, nil
}

// shared holds the totals that were asked for lately, so that a warm feed asks no server for them.
type shared struct {
	mu      sync.Mutex
	since   time.Time
	totals  map[int64]int
	drops   uint64
	dropped map[int64]uint64 // the value of drops at each record's latest view
	cleared uint64           // and at the latest clearing
}

func (c *shared) get(now time.Time, records []int64) (totals []int, missing []int64, drops uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.since).Abs() >= shareFor {
		c.drops++
		c.since, c.totals, c.dropped, c.cleared = now, map[int64]int{}, map[int64]uint64{}, c.drops
	}
	totals = make([]int, len(records))
	for i, id := range records {
		var known bool
		if totals[i], known = c.totals[id]; !known {
			missing = append(missing, id)
		}
	}
	return totals, missing, c.drops
}

// put leaves out what a view or a clearing has overtaken since get returned drops.
func (c *shared) put(totals map[int64]int, drops uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, total := range totals {
		if max(c.cleared, c.dropped[id]) <= drops {
			c.totals[id] = total
		}
	}
}

func (c *shared) drop(id int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.totals != nil {
		c.drops++
		c.dropped[id] = c.drops
		delete(c.totals, id)
	}
}
