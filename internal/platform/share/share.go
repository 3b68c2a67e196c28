// Package share keeps what many viewers ask for in the process, for under a second.
package share

import (
	"sync"
	"time"
)

// For is how long something is shared. With time left for the response,
// a change through another instance shows within a second.
const For = 750 * time.Millisecond

// Values holds a value for each id that was asked for lately. All are forgotten together.
// The zero Values is ready for use.
type Values[T any] struct {
	mu      sync.Mutex
	since   time.Time
	values  map[int64]*T
	drops   uint64
	dropped map[int64]uint64 // the value of drops when each id was last dropped
	cleared uint64           // and at the latest clearing
}

// Get returns a value for each id, in order, loading those that it lacks.
// An id that load leaves out gives the zero T, and is asked for again next time.
func (v *Values[T]) Get(now time.Time, ids []int64, load func(missing []int64) (map[int64]T, error)) ([]T, error) {
	values, missing, drops := v.lookUp(now, ids)
	if len(missing) == 0 {
		return values, nil
	}
	loaded, err := load(missing)
	if err != nil {
		return nil, err
	}
	v.keep(loaded, drops)
	for i, id := range ids {
		if value, ok := loaded[id]; ok {
			values[i] = value
		}
	}
	return values, nil
}

func (v *Values[T]) lookUp(now time.Time, ids []int64) (values []T, missing []int64, drops uint64) {
	values = make([]T, len(ids))
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.values == nil || now.Sub(v.since).Abs() >= For {
		v.drops++
		v.since, v.values, v.dropped, v.cleared = now, map[int64]*T{}, map[int64]uint64{}, v.drops
	}
	for i, id := range ids {
		if kept := v.values[id]; kept != nil {
			values[i] = *kept
		} else {
			missing = append(missing, id)
		}
	}
	return values, missing, v.drops
}

// keep leaves out what a drop or a clearing has overtaken since the load began.
func (v *Values[T]) keep(loaded map[int64]T, drops uint64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for id, value := range loaded {
		if v.values != nil && max(v.cleared, v.dropped[id]) <= drops {
			v.values[id] = &value
		}
	}
}

// Drop follows this process's change to one value, so that the writer sees it at once.
func (v *Values[T]) Drop(id int64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.overtake(id)
	delete(v.values, id)
}

// Amend is Drop for a write whose effect is known: if write reports a change, a value from before it is amended.
func (v *Values[T]) Amend(id int64, write func() bool, amend func(T) T) bool {
	v.mu.Lock()
	before := v.values[id]
	v.mu.Unlock()
	if !write() {
		return false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.overtake(id)
	if before != nil && v.values[id] == before {
		*before = amend(*before)
	} else { // One that was loaded meanwhile may or may not have seen the write.
		delete(v.values, id)
	}
	return true
}

// overtake keeps the loads that are under way from leaving a value for id.
func (v *Values[T]) overtake(id int64) {
	const mostDropped = 10_000 // Without readers, nothing else would bound them.
	if len(v.dropped) >= mostDropped {
		v.values = nil
	}
	if v.values != nil {
		v.drops++
		v.dropped[id] = v.drops
	}
}

// Clear is Drop for all.
func (v *Values[T]) Clear() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.values = nil
}
