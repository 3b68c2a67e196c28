// Package backup copies a whole site, database and photos, to one file and back.
// It finds the tables in the catalogue, so a new one needs nothing here.
package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/photo"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// Service backs up and restores one site.
type Service struct {
	db    *pgxpool.Pool
	files blob.Store
	now   day.Clock
}

// New returns the service. The database must be migrated.
func New(db *pgxpool.Pool, files blob.Store, now day.Clock) *Service {
	return &Service{db: db, files: files, now: now}
}

// Write saves the site as it is at one moment, while it runs. The file appears whole or not at all.
func (s *Service) Write(ctx context.Context, path string) (m Manifest, err error) {
	err = postgres.WithLock(ctx, s.db, photo.FilesLock, func() error {
		m, err = s.write(ctx, path)
		return err
	})
	return m, err
}

func (s *Service) write(ctx context.Context, path string) (Manifest, error) {
	return writeFile(path, func(archive *zip.Writer) (Manifest, error) {
		m, err := dumpDatabase(ctx, s.db, archive)
		if err != nil {
			return m, fmt.Errorf("copy the database: %w", err)
		}
		m.Created = s.now().UTC()
		if m.Photos, err = s.dumpPhotos(ctx, archive); err != nil {
			return m, fmt.Errorf("copy the photos: %w", err)
		}
		return m, nil
	})
}

func dumpDatabase(ctx context.Context, db *pgxpool.Pool, archive *zip.Writer) (m Manifest, err error) {
	m.Format = format
	err = pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		if m.Tables, err = takeTables(ctx, tx, "ACCESS SHARE"); err != nil {
			return err
		}
		if m.Schema, err = postgres.SchemaVersion(ctx, tx); err != nil {
			return err
		}
		for i, table := range m.Tables {
			entry, err := archive.Create(tablesFolder + table.Name)
			if err != nil {
				return err
			}
			if m.Tables[i].Rows, err = copyOut(ctx, tx, table, entry); err != nil {
				return err
			}
		}
		m.Sequences, err = selectSequences(ctx, tx)
		return err
	})
	return m, err
}

// dumpPhotos runs after the snapshot. A photo is stored before its row commits, and none is removed
// while the files' lock is held, so the store holds every photo that the snapshot names.
func (s *Service) dumpPhotos(ctx context.Context, archive *zip.Writer) (count int, err error) {
	for object, err := range s.files.List(ctx) {
		if err != nil {
			return count, err
		}
		if strings.HasSuffix(object.Key, ".tmp") { // half written
			continue
		}
		switch err := s.dumpPhoto(ctx, archive, object.Key); {
		case err == nil:
			count++
		case !errors.Is(err, fs.ErrNotExist): // One that has gone since the listing was swept.
			return count, err
		}
	}
	return count, nil
}

func (s *Service) dumpPhoto(ctx context.Context, archive *zip.Writer, key string) error {
	file, err := s.files.Open(ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: photosFolder + key, Method: zip.Store})
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
