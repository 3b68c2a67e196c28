package cache

import (
	"hash/maphash"
	"reflect"

	"github.com/maypok86/otter/v2"
)

const (
	maxResultBytes = 10 << 20 // room for the first pages of the feeds and the comments on them, several times over
	entryBytes     = 160      // what otter takes for an entry
)

// results is the one store behind Memoize.
var results store = otter.Must(&otter.Options[uint64, entry]{
	MaximumWeight: maxResultBytes, Weigher: func(_ uint64, e entry) uint32 { return uint32(e.bytes) },
})

// Memoize returns a function that remembers what compute returns for each key. compute must depend on nothing
// but the key, so a result is never stale. bytes returns the length of the text in a key and its result.
// Each call of Memoize starts with no results, so assign it to something that lasts.
func Memoize[K comparable, V any](compute func(K) (V, error), bytes func(K, V) int) func(K) (V, error) {
	seed, fixedBytes := maphash.MakeSeed(), entryBytes+int(reflect.TypeFor[item[K, V]]().Size())
	return func(key K) (V, error) {
		hash := maphash.Comparable(seed, key)
		e, _ := results.GetIfPresent(hash)
		if value, found := valueOf[K, V](e, key); found {
			return value, nil
		}
		value, err := compute(key)
		if err == nil {
			results.Set(hash, entry{&item[K, V]{key, value}, fixedBytes + bytes(key, value)})
		}
		return value, err
	}
}
