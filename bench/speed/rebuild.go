package main

import (
	"context"
	"errors"
	"time"

	"pastime/internal/platform/rediskey"
)

// once times one run of some work.
func once(work func(context.Context) error) trial {
	return func(ctx context.Context) (result, error) {
		began := time.Now()
		err := work(ctx)
		took := time.Since(began)
		return result{done: 1, rate: 1 / took.Seconds(), p99: took}, err
	}
}

// againstRecount times a rebuild beside the running site, and then verifies the set.
func (s *stage) againstRecount(work func(context.Context) error) match {
	subject := func(ctx context.Context) (result, error) {
		r, err := s.counted(once(work))(ctx)
		if err != nil {
			return r, err
		}
		report, err := s.ranking.Verify(ctx)
		if err == nil && !report.InStep() {
			err = errors.New("the rebuilt ranking differs from a recount")
		}
		return r, err
	}
	return match{subject, once(func(ctx context.Context) error {
		_, err := recount(ctx, s.db)
		return err
	})}
}

// rebuild is what a site does when Redis has lost the set.
func (s *stage) rebuild(context.Context) (match, error) {
	return s.againstRecount(func(ctx context.Context) error {
		if removed, err := s.admin.Unlink(ctx, s.redis.Key(rediskey.Ranking, "30d")).Result(); err != nil || removed == 0 {
			return errors.Join(errors.New("the ranking was not removed"), err)
		}
		return s.ranking.CatchUp(ctx)
	}), nil
}

func (s *stage) auditedRebuild(context.Context) (match, error) {
	return s.againstRecount(func(ctx context.Context) error { return s.command(ctx, "ranking", "rebuild") }), nil
}
