package backup

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/disk"
)

// MeasureWith replaces the measuring of the disk.
func (s *Service) MeasureWith(space func(path string) (disk.Space, error)) { s.space = space }

// Load makes a site that has the backup's schema what it was when the backup was made, with its id and its devices.
func (s *Service) Load(ctx context.Context, path string) (m Manifest, err error) {
	err = readFile(path, func(from source) error {
		m = from.Manifest
		return errors.Join(s.restorePhotos(ctx, from), pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error { return load(ctx, tx, from) }))
	})
	return m, err
}
