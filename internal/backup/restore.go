package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/photo"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/postgres"
)

// Why a restore is refused.
var (
	ErrNotEmpty = errors.New("this site already has data; restore into an empty database or a new data folder")
	ErrNoPool   = errors.New("a nightly backup's photos are in a folder beside it, and that is missing")
)

// Restore fills a site that has no account from a backup of this or an older version. The rows arrive in
// one transaction, after the photos. The site gets a new id, so nothing that Redis kept applies to it.
func (s *Service) Restore(ctx context.Context, path string) (m Manifest, err error) {
	err = readFile(path, func(from source) error {
		m = from.Manifest
		// Until the rows arrive, a sweep would take the photos for unused. The lock keeps a second restore out too.
		return postgres.WithLock(ctx, s.db, photo.FilesLock, func() error {
			if err := s.restore(ctx, from, filepath.Dir(path)); err != nil {
				return err
			}
			return noteRestore(ctx, s.db, from.archive.Comment)
		})
	})
	return m, err
}

func (s *Service) restore(ctx context.Context, from source, dir string) error {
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
	if from.Format == withPool {
		err = s.restorePool(ctx, from, dir)
	} else {
		err = s.restorePhotos(ctx, from)
	}
	if err != nil {
		return fmt.Errorf("restore the photos: %w", err)
	}
	if from.Schema != current {
		return s.restoreOlder(ctx, from)
	}
	return s.restoreRows(ctx, from)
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

// restorePool passes over a copy that is lost or damaged, as one photo must not keep all else from coming back.
// It refuses only if the whole pool was left behind, and the store cannot stand in for it.
func (s *Service) restorePool(ctx context.Context, from source, dir string) error {
	var named digests
	if err := readJSON(from.archive, poolList, &named); err != nil {
		return ErrDamaged
	}
	stored, err := blob.Sizes(ctx, s.files)
	if err != nil {
		return err
	}
	shared := poolIn(dir, named)
	_, err = os.Stat(shared.dir)
	leftBehind := err != nil
	for key := range named {
		if _, has := stored[key]; leftBehind && !has {
			return fmt.Errorf("%w: put %s there (an empty one restores the rest without them)", ErrNoPool, shared.dir)
		}
		if data, err := shared.read(ctx, key); err == nil {
			if err := cmp.Or(ctx.Err(), s.files.Put(ctx, key, data)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) restoreRows(ctx context.Context, from source) error {
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if err := load(ctx, tx, from); err != nil {
			return err
		}
		return renew(ctx, tx)
	})
}

// load replaces every row of a schema that has the backup's version.
func load(ctx context.Context, tx pgx.Tx, from source) error {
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
	return setSequences(ctx, tx, from.Sequences)
}
