package cache

import (
	"context"
	"iter"

	"github.com/maypok86/otter/v2"
)

// store holds entries by a hash of their key. Every cache uses this one type, as each instance of otter's generics adds a megabyte to the binary.
// It is an interface because the compiler builds those generics again, for over a second, in every package that can reach their type.
type store interface {
	GetIfPresent(hash uint64) (entry, bool)
	BulkGet(ctx context.Context, hashes []uint64, load otter.BulkLoader[uint64, entry]) (map[uint64]entry, error)
	Set(hash uint64, e entry) (entry, bool)
	Invalidate(hash uint64) (entry, bool)
	All() iter.Seq2[uint64, entry]
}

// entry holds an *item.
type entry struct {
	item  any
	bytes int
}

// item has the whole key, so that two keys with one hash are still told apart.
type item[K comparable, V any] struct {
	key   K
	value V
}

// newExpiringStore is not inlined, which would bring otter's type back into its callers.
//
//go:noinline
func newExpiringStore(c *clock) store {
	return otter.Must(&otter.Options[uint64, entry]{MaximumSize: maxRows, ExpiryCalculator: otter.ExpiryWriting[uint64, entry](Lifetime), Clock: c})
}
