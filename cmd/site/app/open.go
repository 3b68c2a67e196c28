package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"pastime/internal/platform/config"
	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/requestid"
)

// Claim gets at the private servers: local.Start for the site, local.Join for a command beside it.
type Claim func(context.Context, local.Options) (*local.Servers, error)

// With connects to the servers, migrates the database, and runs work on the services.
// Afterwards it closes everything, and stops the private servers if it started them.
// Work that serves the site is run again, on new services, after a restore.
func With(ctx context.Context, settings config.Config, log *slog.Logger, claim Claim, work func(*App) error) (err error) {
	log = requestid.Logger(log)
	var closers []func() error
	defer func() {
		for _, closer := range slices.Backward(closers) {
			err = errors.Join(err, closer())
		}
	}()

	private, err := claim(ctx, local.Options{
		Dir: settings.DataDir, Postgres: settings.DatabaseURL == "", Redis: settings.RedisURL == "", Log: log,
	})
	if err != nil {
		return err
	}
	closers = append(closers, private.Close)

	p := Platform{Config: settings, Now: time.Now, Log: log}
	if p.DB, err = postgres.Open(ctx, cmp.Or(settings.DatabaseURL, private.DatabaseURL)); err != nil {
		return err
	}
	closers = append(closers, func() error { p.DB.Close(); return nil })
	if err := postgres.Migrate(ctx, p.DB); err != nil {
		return err
	}
	redisURL := cmp.Or(settings.RedisURL, private.RedisURL)
	for {
		if err := withServices(ctx, p, redisURL, work); !errors.Is(err, errRestored) {
			return err
		}
		log.Info("a backup was restored, so the services start afresh")
	}
}

func withServices(ctx context.Context, p Platform, redisURL string, work func(*App) error) (err error) {
	siteID, err := postgres.SiteID(ctx, p.DB)
	if err != nil {
		return err
	}
	if p.Redis, err = rediskey.Open(ctx, siteID, redisURL, p.Config.RedisCacheURL); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Redis.Close()) }()
	a, err := New(p)
	if err != nil {
		return err
	}
	return work(a)
}
