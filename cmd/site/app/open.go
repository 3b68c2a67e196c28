package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"pastime/internal/backup"
	"pastime/internal/platform/config"
	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/requestid"
)

// Purpose says what a command may do to get at the site.
type Purpose int

// The purposes. Each may do less than the one before.
const (
	ToServe   Purpose = iota // as ToCreate, and it owns the private servers
	ToCreate                 // make a site if there is none
	ToChange                 // migrate a site that exists
	ToRead                   // use a site that is up to date
	ToExamine                // look at the database as it is, even an empty one
)

var (
	errNoSite    = errors.New("the database holds no site: give this command the site's settings, or start the site first")
	errBehind    = errors.New("the database is from an older Pastime, and this command does not migrate it: start the site first")
	errOlderRuns = errors.New("an older Pastime is running on this data: stop it, and start this one first")
)

// With connects to the servers, readies the database as far as the purpose allows, and runs work on the services.
// Afterwards it closes everything, and stops the private servers if it started them.
// Work that serves the site is run again, on new services, after a restore.
func With(ctx context.Context, settings config.Config, log *slog.Logger, purpose Purpose, work func(*App) error) error {
	return connect(ctx, settings, log, purpose, settings.RedisURL == "", func(p Platform, redisURL string) error {
		if err := p.prepare(ctx, purpose); err != nil {
			return err
		}
		for {
			err := withServices(ctx, p, redisURL, func(a *App) error {
				a.Backups.KeepAsBefore = purpose != ToServe && settings.BackupKeep == config.DefaultBackupKeep
				return work(a)
			})
			if !errors.Is(err, errRestored) {
				return err
			}
			p.Log.Info("a backup was restored, so the services start afresh")
		}
	})
}

// WithBackups runs work on the database as it is, and on the photos. It does without Redis, which holds nothing to back up.
func WithBackups(ctx context.Context, settings config.Config, log *slog.Logger, work func(*backup.Service) error) error {
	return connect(ctx, settings, log, ToRead, false, func(p Platform, _ string) error {
		if _, err := p.requireSite(ctx); err != nil {
			return err
		}
		folder, err := p.backups()
		if err != nil {
			return err
		}
		return work(folder.Service)
	})
}

func connect(ctx context.Context, settings config.Config, log *slog.Logger, purpose Purpose, privateRedis bool,
	work func(p Platform, redisURL string) error,
) (err error) {
	p := Platform{Config: settings, Now: time.Now, Log: requestid.Logger(log)}
	options := local.Options{Dir: settings.DataDir, Postgres: settings.DatabaseURL == "", Redis: privateRedis, Log: p.Log}
	private, err := claim(ctx, options, purpose)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, private.Close()) }()
	if p.DB, err = postgres.Open(ctx, cmp.Or(settings.DatabaseURL, private.DatabaseURL)); err != nil {
		return err
	}
	defer p.DB.Close()
	p.besideSite = options.Postgres && private.Joined
	return work(p, cmp.Or(settings.RedisURL, private.RedisURL))
}

func claim(ctx context.Context, options local.Options, purpose Purpose) (*local.Servers, error) {
	if purpose == ToServe {
		return local.Start(ctx, options)
	}
	existing := options
	existing.Redis = options.Redis && purpose >= ToRead // It holds no original, so a command that writes may start it afresh.
	if err := local.RequireData(existing); err != nil && purpose != ToCreate {
		return nil, err
	}
	return local.Join(ctx, options)
}

func (p Platform) prepare(ctx context.Context, purpose Purpose) error {
	if purpose == ToServe {
		if err := p.requireNoLostSite(ctx); err != nil {
			return err
		}
	}
	if purpose == ToChange || purpose == ToRead {
		version, err := p.requireSite(ctx)
		if err != nil {
			return err
		} else if purpose == ToRead && version.Behind() {
			return errBehind
		}
	}
	if purpose >= ToRead {
		return nil
	}
	return postgres.Upgrade(ctx, p.DB, func(from postgres.Version) error {
		if p.besideSite {
			return errOlderRuns
		}
		return p.backUpBeforeUpgrade(ctx, from)
	})
}

func (p Platform) requireSite(ctx context.Context) (postgres.Version, error) {
	version, err := postgres.SchemaVersion(ctx, p.DB)
	switch {
	case err != nil:
		return version, fmt.Errorf("read the schema's version: %w", err)
	case version == postgres.Version{}:
		return version, errNoSite
	}
	return version, version.RequireKnown()
}

func withServices(ctx context.Context, p Platform, redisURL string, work func(*App) error) (err error) {
	var siteID string // A database that is only being examined may have none.
	if _, err = p.requireSite(ctx); !errors.Is(err, errNoSite) {
		if siteID, err = postgres.SiteID(ctx, p.DB); err != nil {
			return fmt.Errorf("read the site's id: %w", err)
		}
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
