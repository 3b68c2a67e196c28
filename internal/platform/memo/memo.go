// Package memo remembers results that are dearer to work out than to look up.
package memo

import (
	"cmp"
	"sync"
)

const (
	usualBytes = 2 << 20
	entryBytes = 256 // about what a key, a value and their place in the map take, beyond their text
)

// Table is emptied whenever it is full, which bounds it with no bookkeeping on reads.
// The zero Table is ready for use.
type Table[K comparable, V any] struct {
	Bytes int // about the most that it holds; 2 MB if 0

	mu     sync.RWMutex
	values map[K]entry[V]
	held   int
}

type entry[V any] struct {
	value V
	bytes int
}

// Get returns a key's value, if the table still has it.
func (t *Table[K, V]) Get(key K) (V, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	e, ok := t.values[key]
	return e.value, ok
}

// Put sets a key's value. Bytes is the length of the text that the two hold.
func (t *Table[K, V]) Put(key K, value V, bytes int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	bytes += entryBytes
	if t.held += bytes - t.values[key].bytes; t.values == nil || t.held > cmp.Or(t.Bytes, usualBytes) {
		t.values, t.held = map[K]entry[V]{}, bytes
	}
	t.values[key] = entry[V]{value, bytes}
}
