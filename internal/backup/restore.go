package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/photo"
	"pastime/internal/platform/postgres"
)

// ErrNotEmpty refuses a restore that would overwrite something.
var ErrNotEmpty = errors.New("this site already has data; restore into an empty database or a new data folder")

// Restore fills a site that has no account from a backup of this or an older version. The rows arrive in
// one transaction, after the photos. The site gets a new id, so nothing that Redis kept applies to it.
func (s *Service) Restore(ctx context.Context, path string) (m Manifest, err error) {
	err = readFile(path, func(from source) error {
		m = from.Manifest
		// Until the rows arrive, a sweep would take the photos for unused. The lock keeps a second restore out too.
		return postgres.WithLock(ctx, s.db, photo.FilesLock, func() error { return s.restore(ctx, from) })
	})
	return m, err
}

func (s *Service) restore(ctx context.Context, from source) error {
	current, err := postgres.SchemaVersion(ctx, s.db)
	if err != nil {
		return err
	}
	if from.Schema.Site > current.Site || from.Schema.Queue > current.Queue {
		return ErrNewer
	}
	if err := requireEmpty(ctx, s.db); err != nil {
		return err
	}
	if err := s.restorePhotos(ctx, from); err != nil {
		return fmt.Errorf("restore the photos: %w", err)
	}
	if from.Schema != current {
		return s.restoreOlder(ctx, from)
	}
	return load(ctx, s.db, from)
}

func (s *Service) restorePhotos(ctx context.Context, from source) error {
	for _, entry := range from.archive.File {
		key, isPhoto := strings.CutPrefix(entry.Name, photosFolder)
		if !isPhoto {
			continue
		}
		data, err := fs.ReadFile(from.archive, entry.Name)
		if err = errors.Join(err, ctx.Err()); err == nil {
			err = s.files.Put(ctx, key, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// load replaces every row of a schema that has the backup's version.
func load(ctx context.Context, db *pgxpool.Pool, from source) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		tables, err := takeTables(ctx, tx, "ACCESS EXCLUSIVE")
		if err != nil {
			return err
		}
		if !slices.EqualFunc(tables, from.Tables, func(a, b Table) bool { return a.Name == b.Name }) {
			return errors.New("this database has other tables than the backup: Pastime needs a schema to itself")
		}
		if err := requireEmpty(ctx, tx); err != nil { // Someone may have signed up meanwhile.
			return err
		}
		rearm, err := disarm(ctx, tx, tables)
		if err != nil {
			return err
		}
		for _, table := range from.Tables {
			if err := copyIn(ctx, tx, table, from.archive); err != nil {
				return fmt.Errorf("restore %s: %w", table.Name, err)
			}
		}
		if err := postgres.Exec(ctx, tx, rearm); err != nil {
			return err
		}
		return renew(ctx, tx, from.Sequences)
	})
}
