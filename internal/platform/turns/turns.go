// Package turns shares slow work out between accounts, so that one account cannot keep the others waiting.
package turns

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"pastime/internal/platform/fault"
)

// ErrTooMany refuses an account whose line is full.
var ErrTooMany = &fault.Error{Kind: fault.TooMany, Message: "error.too_many_at_once", RetryAfter: 5 * time.Second}

// PerAccount bounds one kind of work for each account, within a process.
type PerAccount struct {
	atOnce, mostWaiting int

	mu    sync.Mutex
	lines map[int64]*line // only of accounts that are working or waiting
}

type line struct {
	turns  *semaphore.Weighted
	length int
}

// New lets each account have atOnce turns, and mostWaiting more that wait for one.
func New(atOnce, mostWaiting int) *PerAccount {
	return &PerAccount{atOnce: atOnce, mostWaiting: mostWaiting, lines: map[int64]*line{}}
}

// Take waits for a turn, and returns the function that ends it.
func (p *PerAccount) Take(ctx context.Context, account int64) (end func(), err error) {
	l := p.join(account)
	if l == nil {
		return nil, ErrTooMany
	}
	if err := l.turns.Acquire(ctx, 1); err != nil {
		p.leave(account, l)
		return nil, fmt.Errorf("wait for a turn: %w: %w", fault.ErrBusy, err)
	}
	return func() {
		l.turns.Release(1)
		p.leave(account, l)
	}, nil
}

// join returns nil if the account's line is full.
func (p *PerAccount) join(account int64) *line {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.lines[account]
	if l == nil {
		l = &line{turns: semaphore.NewWeighted(int64(p.atOnce))}
		p.lines[account] = l
	}
	if l.length == p.atOnce+p.mostWaiting {
		return nil
	}
	l.length++
	return l
}

func (p *PerAccount) leave(account int64, l *line) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.length--; l.length == 0 {
		delete(p.lines, account)
	}
}
