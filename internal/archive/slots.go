package archive

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/turns"
)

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
	return func() {
		s.all.Release(1)
		end()
	}, nil
}
