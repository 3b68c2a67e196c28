// Package rank keeps the 30-day ranking exact.
//
// Triggers append each change to an outbox. Folding drains it into a score table and moves the
// window; projecting copies that table to a sorted set in Redis; an audit recounts both.
// docs/contributor/architecture.md gives the reasons.
package rank

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

// Window is how long a reaction counts.
const Window = 30 * 24 * time.Hour

const (
	idlePeriod = time.Second
	leastGap   = 400 * time.Millisecond // Feeds share their order for longer than this anyway.
)

// Entry is a record and its score. Entries rank by score and then by id, the highest first.
type Entry struct {
	RecordID int64
	Score    int64
}

// Service maintains and reads the ranking.
type Service struct {
	db     *postgres.Pool
	redis  *rediskey.Redis
	key    string
	now    day.Clock
	log    *slog.Logger
	nudged chan struct{}
	cursor atomic.Int64 // a guess at the set's, which saves asking
}

// New returns the service.
func New(db *postgres.Pool, r *rediskey.Redis, events *event.Bus, now day.Clock, log *slog.Logger) *Service {
	s := &Service{db: db, redis: r, key: r.Key(rediskey.Ranking, "30d"), now: now, log: log, nudged: make(chan struct{}, 1)}
	events.Status.Subscribe(func(_ context.Context, tx *postgres.Tx, _ event.Status) error {
		s.nudgeAfter(tx)
		return nil
	})
	events.Records.Subscribe(func(_ context.Context, tx *postgres.Tx, e event.Records) error {
		if e.Public && e.Visibility {
			s.nudgeAfter(tx)
		}
		return nil
	})
	return s
}

func (s *Service) nudgeAfter(tx *postgres.Tx) {
	tx.AfterCommit(func(context.Context) { s.Nudge() })
}

// Nudge has Run catch up before its next second, as a commit may have changed a score.
func (s *Service) Nudge() {
	select {
	case s.nudged <- struct{}{}:
	default:
	}
}

// Run keeps the ranking up to date until ctx ends. Every instance runs it.
func (s *Service) Run(ctx context.Context) {
	failing := false
	for ctx.Err() == nil {
		err := s.CatchUp(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.log.ErrorContext(ctx, "the ranking is not being updated", "error", err)
		}
		failing = err != nil

		s.rest(ctx)
	}
}

// rest lasts until the next whole second, when the watch for a restore wakes too.
// A nudge ends it early, but not before leastGap.
func (s *Service) rest(ctx context.Context) {
	began := time.Now()
	select {
	case <-s.nudged:
		time.Sleep(leastGap - time.Since(began))
	case <-time.After(time.Until(began.Truncate(idlePeriod).Add(idlePeriod))):
	case <-ctx.Done():
	}
}

// CatchUp folds what is due into the score table, and projects the table to Redis.
func (s *Service) CatchUp(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "update the ranking")
	return errors.Join(s.fold(ctx), s.project(ctx))
}

func (s *Service) fold(ctx context.Context) error {
	newEdge := s.now().Add(-Window)
	// Looking first keeps an idle site from writing to its disk every second.
	if due, err := foldIsDue(ctx, s.db, newEdge); !due || err != nil {
		return err
	}
	err := s.db.InTx(ctx, func(tx *postgres.Tx) error {
		oldEdge, err := lockWindow(ctx, tx, "SKIP LOCKED")
		if err != nil {
			return err
		}
		return foldOutbox(ctx, tx, oldEdge, newEdge)
	})
	if fault.Is(err, fault.NotFound) {
		return nil // Another instance is at it.
	}
	return err
}
