package coach

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// Usage is the model calls of one of the site's days.
type Usage struct {
	Day      day.Date
	Calls    int
	Failures int // among the calls
}

// Usage returns each of the last so many days, today first. It is for admins: the caller checks that.
func (s *Service) Usage(ctx context.Context, days int) ([]Usage, error) {
	return selectUsage(ctx, s.db, s.site.Today(s.now()), days)
}

// metered is the only way to the source. It counts a model call before making it and never takes
// the count back, holds no connection meanwhile, and turns the call's failure into a fault.
func metered[T any](ctx context.Context, s *Service, accountID int64, call func() (T, error)) (result T, err error) {
	if !s.HasModel() {
		return call()
	}
	now := s.now()
	if err := s.count(ctx, accountID, now); err != nil {
		return result, err
	}
	if result, err = call(); err == nil {
		return result, nil
	}
	ctx, cancel := detach(ctx, cleanUpTimeout)
	defer cancel()
	s.warn(ctx, "a call to the model failed", err)
	s.warn(ctx, "a failed call was not counted", countFailure(ctx, s.db, s.site.Today(now)))
	return result, modelFault(err)
}

// count adds a call under both ceilings, or under neither.
func (s *Service) count(ctx context.Context, accountID int64, now time.Time) error {
	today := s.site.Today(now)
	reached := func(message string, limit int) error {
		return &fault.Error{Kind: fault.TooMany, Message: message, Limit: limit, RetryAfter: s.site.Left(now)}
	}
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		calls, err := countAccountCall(ctx, tx, accountID, today)
		if err != nil {
			return err
		}
		if calls > s.limits.PerAccount {
			return reached(accountCeiling, s.limits.PerAccount)
		}
		if calls, err = countSiteCall(ctx, tx, today); err == nil && calls > s.limits.PerSite {
			return reached(siteCeiling, s.limits.PerSite)
		}
		return err
	})
}
