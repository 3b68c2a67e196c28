// Package cache keeps values in the process's memory, on otter. A value is shared among requests, so it must not be changed, unless atomically.
package cache

import (
	"context"
	"hash/maphash"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
)

// Lifetime is how long a copy of rows is kept. With time left for the response,
// a write through another instance shows within a second.
const Lifetime = 750 * time.Millisecond

const maxRows = 5000 // far more than requests can load within Lifetime

// Cache holds copies of what is read from a server, each for Lifetime. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	entries store
	seed    maphash.Seed
	clock   *clock
}

// New returns a cache whose values expire by the given clock.
func New[K comparable, V any](now func() time.Time) *Cache[K, V] {
	c := &Cache[K, V]{seed: maphash.MakeSeed(), clock: &clock{now: now, start: now()}}
	c.entries = newExpiringStore(c.clock)
	return c
}

func (c *Cache[K, V]) hash(key K) uint64 { return maphash.Comparable(c.seed, key) }

func valueOf[K comparable, V any](e entry, key K) (value V, found bool) {
	if held, ok := e.item.(*item[K, V]); ok && held.key == key {
		return held.value, true
	}
	return value, false
}

// Get returns a key's value, if the cache has it.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.clock.read()
	return c.get(key)
}

func (c *Cache[K, V]) get(key K) (V, bool) {
	e, _ := c.entries.GetIfPresent(c.hash(key))
	return valueOf[K, V](e, key)
}

// Load returns the values of keys, in order, calling load for those that it lacks. Concurrent misses of a key share one call.
// A key that load leaves out gives the zero V, which is kept like any other.
func (c *Cache[K, V]) Load(ctx context.Context, keys []K, load func(context.Context, []K) (map[K]V, error)) ([]V, error) {
	c.clock.read()
	values := make([]V, len(keys))
	var missing []int
	for i, key := range keys {
		var found bool
		if values[i], found = c.get(key); !found {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return values, nil
	}
	hashes, byHash := make([]uint64, len(missing)), make(map[uint64]K, len(missing))
	for n, i := range missing {
		hashes[n] = c.hash(keys[i])
		byHash[hashes[n]] = keys[i]
	}
	entries, err := c.entries.BulkGet(ctx, hashes, loader(byHash, load))
	for n, i := range missing {
		values[i], _ = valueOf[K, V](entries[hashes[n]], keys[i])
	}
	return values, err
}

// loader lets otter, which knows only hashes, call a load function.
func loader[K comparable, V any](byHash map[uint64]K, load func(context.Context, []K) (map[K]V, error)) otter.BulkLoaderFunc[uint64, entry] {
	return func(ctx context.Context, hashes []uint64) (map[uint64]entry, error) {
		keys := make([]K, len(hashes))
		for i, hash := range hashes {
			keys[i] = byHash[hash]
		}
		loaded, err := load(ctx, keys)
		if err != nil {
			return nil, err
		}
		entries := make(map[uint64]entry, len(keys))
		for i, key := range keys {
			entries[hashes[i]] = entry{item: &item[K, V]{key, loaded[key]}}
		}
		return entries, nil
	}
}

// Drop forgets keys, along with any load of them that is under way, which then starts again.
func (c *Cache[K, V]) Drop(keys ...K) {
	for _, key := range keys {
		c.entries.Invalidate(c.hash(key))
	}
}

// DropWhere forgets the keys that match. It cannot see a load that is under way, which then stays for up to Lifetime.
func (c *Cache[K, V]) DropWhere(matches func(K) bool) {
	for hash, e := range c.entries.All() {
		if matches(e.item.(*item[K, V]).key) {
			c.entries.Invalidate(hash)
		}
	}
}

// clock gives otter the site's time, as last read. Otter asks for each key, and one reading serves all the keys of a call.
type clock struct {
	now   func() time.Time
	start time.Time
	since atomic.Int64
}

// read subtracts, which uses the monotonic reading, so setting the system's time changes nothing.
func (c *clock) read() { c.since.Store(int64(c.now().Sub(c.start))) }

func (c *clock) NowNano() int64 { return c.start.UnixNano() + c.since.Load() }

// Tick gives no ticks, so an idle site does not wake. Expired entries are cleared as others are written.
func (*clock) Tick(time.Duration) <-chan time.Time { return nil }
