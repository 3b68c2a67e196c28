package postgres

import (
	"context"
	"fmt"
	"log/slog"
	"math"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"pastime/migrations"
)

// Version is how far a schema has been migrated.
type Version struct {
	Site  int64 `json:"site"`
	Queue int   `json:"queue"` // River's tables
}

// SchemaVersion returns the version of a migrated database.
func SchemaVersion(ctx context.Context, db DB) (Version, error) {
	return Row[Version](ctx, db, `SELECT (SELECT max(version_id) FROM goose_db_version), (SELECT max(version) FROM river_migration)`)
}

// Migrate brings the schema up to date, and refuses one that a newer Pastime wrote.
// Of several instances that start together, one migrates while the others wait.
func Migrate(ctx context.Context, pool *pgxpool.Pool) error {
	return MigrateTo(ctx, pool, Version{Site: math.MaxInt64}) // To River, 0 is the latest.
}

// MigrateTo is Migrate that stops at a version.
func MigrateTo(ctx context.Context, pool *pgxpool.Pool, target Version) error {
	return WithLock(ctx, pool, "migrate", func() error {
		if err := migrateSite(ctx, pool, target.Site); err != nil {
			return err
		}
		return migrateQueue(ctx, pool, target.Queue)
	})
}

func migrateSite(ctx context.Context, pool *pgxpool.Pool, target int64) error {
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	if err != nil {
		return fmt.Errorf("read migrations: %w", err)
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read schema version: %w", err)
	}
	if current > known {
		return fmt.Errorf("the database has schema version %d, newer than this Pastime's %d: run the newer Pastime", current, known)
	}
	if _, err := provider.UpTo(ctx, target); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

func migrateQueue(ctx context.Context, pool *pgxpool.Pool, target int) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: target})
	}
	if err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	return nil
}
