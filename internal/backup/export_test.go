package backup

import (
	"context"

	"pastime/internal/platform/disk"
)

// MeasureWith replaces the measuring of the disk.
func (s *Service) MeasureWith(space func(path string) (disk.Space, error)) { s.space = space }

// RestoreAsReleased is Restore into the released schema, as that release does it.
func (s *Service) RestoreAsReleased(ctx context.Context, path string) (m Manifest, err error) {
	err = readFile(path, func(from source) error {
		m = from.Manifest
		return s.restore(ctx, from, "")
	})
	return m, err
}
