package picture

import (
	"context"
	"math/bits"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/semaphore"
)

const (
	// This much garbage may wait for the collector, so that tiny pictures do not cost a collection each.
	looseGarbage = 4 << 20
	// A picture that needs no more than this is small. A JPEG of 12 megapixels needs about 50 MB.
	smallPicture = 64 << 20
)

// budget is the memory that decoding may use.
//
// Large pictures wait in a line for their size, and only the first of each line joins the queue for memory.
// So a small picture waits for a few large ones, however many are waiting, and a large one still gets its turn.
type budget struct {
	size  int64
	free  *semaphore.Weighted
	lines [64]*semaphore.Weighted // one for each power of two

	mu      sync.Mutex
	garbage int64
}

func newBudget(memory int64) *budget {
	b := &budget{size: memory - looseGarbage}
	b.free = semaphore.NewWeighted(b.size)
	for i := range b.lines {
		b.lines[i] = semaphore.NewWeighted(1)
	}
	return b
}

// take waits for n bytes, which must be no more than the budget's size.
func (b *budget) take(ctx context.Context, n int64) error {
	if n > smallPicture {
		line := b.lines[bits.Len64(uint64(n))]
		if err := line.Acquire(ctx, 1); err != nil {
			return err
		}
		defer line.Release(1)
	}
	return b.free.Acquire(ctx, n)
}

// giveBack returns n bytes, once they have been collected.
func (b *budget) giveBack(n int64) { b.free.Release(n) }

// collect hands n bytes of garbage back to the system. Left to the collector, they would stay resident
// beside the next picture, which cannot reuse them unless it has the same shape.
func (b *budget) collect(n int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.garbage += n; b.garbage > looseGarbage {
		debug.FreeOSMemory()
		b.garbage = 0
	}
}
