// Package convoy lets concurrent requests share their trips to a server.
//
// On a busy machine a trip costs several times the work that it carries: each wakes another process,
// whose caches have gone cold. No timer is involved, so a quiet site is no slower.
package convoy

import (
	"runtime"
	"sync"
)

// Road sends items together: all that arrive while the first waits for a lane. It has two lanes, or Lanes if that is more.
type Road[T any] struct {
	Lanes int

	mu    sync.Mutex
	lanes chan struct{}
	next  *convoy[T]
}

type convoy[T any] struct {
	items []T
	done  chan struct{}
}

// Send returns once the item has been sent. The caller who came first does that for all, and its item is first.
// Nobody can leave early, so send must bound its own time.
func (r *Road[T]) Send(item T, send func([]T)) {
	c, leads := r.join(item)
	if !leads {
		<-c.done
		return
	}
	defer close(c.done)
	r.lanes <- struct{}{}
	defer func() { <-r.lanes }()
	runtime.Gosched() // Requests that are ready to run get the chance to join.
	r.depart()
	send(c.items)
}

func (r *Road[T]) join(item T) (c *convoy[T], leads bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lanes == nil {
		r.lanes = make(chan struct{}, max(r.Lanes, 2)) // With one, the site and the server would take turns at being idle.
	}
	if leads = r.next == nil; leads {
		r.next = &convoy[T]{done: make(chan struct{})}
	}
	r.next.items = append(r.next.items, item)
	return r.next, leads
}

// depart has later callers join another convoy.
func (r *Road[T]) depart() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next = nil
}
