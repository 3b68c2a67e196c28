package archive

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"

	"golang.org/x/sync/semaphore"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/turns"
)

const muchGarbage = 32 << 20

// slots bounds a kind of work for the whole process. An account has one slot at a time, so it leaves the others free.
type slots struct {
	accounts *turns.PerAccount
	all      *semaphore.Weighted
}

func newSlots(atOnce, mostWaitingPerAccount int) slots {
	return slots{accounts: turns.New(1, mostWaitingPerAccount), all: semaphore.NewWeighted(int64(atOnce))}
}

// take waits for a slot, and returns the function that frees it.
func (s slots) take(ctx context.Context, account int64) (free func(), err error) {
	end, err := s.accounts.Take(ctx, account)
	if err != nil {
		return nil, err
	}
	if err := s.all.Acquire(ctx, 1); err != nil {
		end()
		return nil, fmt.Errorf("wait for a slot: %w: %w", fault.ErrBusy, err)
	}
	before := allocatedBytes()
	return func() {
		// The collector would let a large file's garbage lie beside the next two or three.
		if allocatedBytes()-before > muchGarbage {
			debug.FreeOSMemory()
		}
		s.all.Release(1)
		end()
	}, nil
}

// allocatedBytes returns all that the process has ever allocated.
func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
