package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/event"
	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
	"pastime/internal/rank"
)

// stage is one size of site: its durable servers, its process and its signed-in accounts.
type stage struct {
	options
	size int
	dir  string

	servers *local.Servers
	db      *postgres.Pool
	admin   *redis.Client
	redis   *rediskey.Redis
	ranking *rank.Service

	site   *child
	extras []*child // They last for one row.

	members, veterans []member // A veteran has three hobbies and a year of records.
}

func newStage(o options, size int, suffix string) *stage {
	return &stage{options: o, size: size, dir: filepath.Join(o.data, strconv.Itoa(size)+suffix)}
}

func (s *stage) open(ctx context.Context) (err error) {
	if s.dir, err = filepath.Abs(s.dir); err != nil {
		return err
	}
	if err := s.startCountingServers(ctx); err != nil {
		return err
	}
	// Every run starts with the same Redis, whatever an earlier one left.
	if err := s.admin.FlushAll(ctx).Err(); err != nil {
		return err
	}
	if err := s.seedOnce(ctx); err != nil || s.heavy || s.clubs {
		return err
	}
	return s.addHistories(ctx)
}

// start comes after every stage is seeded, or the first one's sessions would run out during the rounds.
func (s *stage) start(ctx context.Context) error {
	id, err := postgres.SiteID(ctx, s.db)
	if err != nil {
		return err
	}
	if s.redis, err = rediskey.Open(ctx, id, s.servers.RedisURL, ""); err != nil {
		return err
	}
	s.ranking = rank.New(s.db, s.redis, new(event.Bus), time.Now, slog.Default())
	if err := s.withdrawWrites(ctx); err != nil {
		return err
	}
	if err := s.signIn(ctx); err != nil {
		return err
	}
	s.site, err = s.startSite(ctx, "site")
	return err
}

// startCountingServers loads pg_stat_statements, which takes a restart the first time.
func (s *stage) startCountingServers(ctx context.Context) error {
	if err := s.startServers(ctx); err != nil {
		return err
	}
	if loaded, err := postgres.Value[string](ctx, s.db, `SHOW shared_preload_libraries`); loaded != "" || err != nil {
		return err
	}
	if err := s.exec(ctx, `LOAD 'pg_stat_statements'`, `ALTER SYSTEM SET shared_preload_libraries = 'pg_stat_statements'`); err != nil {
		return err
	}
	if err := s.close(); err != nil {
		return err
	}
	return s.startServers(ctx)
}

func (s *stage) startServers(ctx context.Context) (err error) {
	if s.servers, err = local.Start(ctx, local.Options{Dir: s.dir, Postgres: true, Redis: true}); err != nil {
		return err
	}
	if s.db, err = postgres.Open(ctx, s.servers.DatabaseURL); err != nil {
		return err
	}
	admin, err := redis.ParseURL(s.servers.RedisAdminURL())
	if err == nil {
		s.admin = redis.NewClient(admin)
	}
	return err
}

// env is this process's, but for the settings that would lead a site to the developer's own services.
func (s *stage) env(more ...string) []string {
	return append(append(os.Environ(),
		"DATABASE_URL="+s.servers.DatabaseURL, "REDIS_URL="+s.servers.RedisURL, "PASTIME_DATA_DIR="+s.dir, "PASTIME_RATE_LIMITS=off",
		"REDIS_CACHE_URL=", "PASTIME_URL=", "PASTIME_METRICS_ADDR=", "PASTIME_AI_URL=", "PASTIME_S3_URL=", "PASTIME_SMTP_URL=",
	), more...)
}

// startSite also waits for the jobs that a site runs when it starts, as they would compete with a round.
func (s *stage) startSite(ctx context.Context, name string, settings ...string) (*child, error) {
	began := time.Now()
	site, err := s.spawn(ctx, name, func(addr string) (env, command []string) {
		return s.env(append(settings, "PASTIME_ADDR="+addr)...), []string{s.options.site, "serve"}
	})
	if err != nil {
		return nil, err
	}
	lastBusy := time.Now()
	err = redisrig.Await(ctx, func() error {
		busy, err := postgres.Value[bool](ctx, s.db, `
			SELECT EXISTS (SELECT FROM river_job WHERE state = 'available' OR state = 'running' AND attempted_at > $1)`, began)
		if busy {
			lastBusy = time.Now()
		}
		if err == nil && time.Since(lastBusy) < time.Second {
			return errors.New("the site's first jobs are still running")
		}
		return err
	})
	if err != nil {
		site.Kill()
		return nil, err
	}
	return site, nil
}

func (s *stage) exec(ctx context.Context, statements ...string) error {
	for _, sql := range statements {
		if err := postgres.Exec(ctx, s.db, sql); err != nil {
			return fmt.Errorf("%.60s: %w", sql, err)
		}
	}
	return nil
}

func (s *stage) stopExtras() {
	for _, extra := range s.extras {
		extra.Kill()
	}
	s.extras = nil
}

func (s *stage) close() (err error) {
	s.stopExtras()
	if s.site != nil {
		s.site.Kill()
	}
	if s.db != nil {
		s.db.Close()
	}
	if s.admin != nil {
		err = s.admin.Close()
	}
	if s.redis != nil {
		err = errors.Join(err, s.redis.Close())
	}
	if s.servers != nil {
		err = errors.Join(err, s.servers.Close())
	}
	s.site, s.db, s.admin, s.redis, s.servers = nil, nil, nil, nil, nil
	return err
}
