package feed

import (
	"context"
	"sync"
	"time"

	"pastime/internal/platform/share"
)

const loadTimeout = 10 * time.Second

// shared holds the batches of public records that viewers have asked for lately.
// All are forgotten together: after share.For, or as soon as this process changes a record.
type shared struct {
	mu      sync.Mutex
	since   time.Time
	writes  uint64
	batches map[Query]func() (batch, error)
}

// sharedBatch loads a batch once for all the viewers who want it. The result must not be changed.
func (s *Service) sharedBatch(ctx context.Context, q Query) (batch, error) {
	c := &s.shared
	c.mu.Lock()
	if now, writes := s.now(), s.from.Records.Writes(); now.Sub(c.since).Abs() >= share.For || writes != c.writes {
		c.since, c.writes, c.batches = now, writes, map[Query]func() (batch, error){}
	}
	load, ok := c.batches[q]
	if !ok {
		load = sync.OnceValues(func() (batch, error) {
			// Others wait for this load, so it outlives the request that began it.
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
			defer cancel()
			return s.loadBatch(ctx, q)
		})
		c.batches[q] = load
	}
	c.mu.Unlock()
	return load()
}
