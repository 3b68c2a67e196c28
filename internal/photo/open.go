package photo

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

// File is one size of a picture. Its name changes with its content.
type File struct {
	io.ReadSeekCloser
	Name, ContentType string
	Kind              Kind
}

// HasKey reports whether key is the Key of the file's Photo.
func (f File) HasKey(key string) bool { return len(key) == keyLength && strings.HasPrefix(f.Name, key) }

// Open returns a photo of a record that the viewer may see.
func (s *Service) Open(ctx context.Context, viewer account.Viewer, id int64, size Size) (_ File, err error) {
	defer fault.Wrap(&err, "open a photo")
	name, err := selectVisibleName(ctx, s.db.Batched(), viewer.ID, id)
	if err != nil {
		return File{}, err
	}
	return s.open(ctx, name, size)
}

// OpenStill is Open at the largest size that does not move.
func (s *Service) OpenStill(ctx context.Context, viewer account.Viewer, id int64) (_ File, err error) {
	defer fault.Wrap(&err, "open a still photo")
	name, err := selectVisibleName(ctx, s.db, viewer.ID, id)
	if err != nil {
		return File{}, err
	}
	if KindOf(name).IsAnimated() {
		return s.open(ctx, name, Thumb)
	}
	return s.open(ctx, name, Display)
}

// OpenAvatar returns an avatar of an account that the viewer may see.
func (s *Service) OpenAvatar(ctx context.Context, viewer account.Viewer, name string, size Size) (_ File, err error) {
	defer fault.Wrap(&err, "open an avatar")
	if err := requireVisibleAvatar(ctx, s.db, viewer.ID, name); err != nil {
		return File{}, err
	}
	return s.open(ctx, name, size)
}

// OpenNamed returns a picture whoever may see it, such as a club's or a report's. The caller has checked that the viewer may.
func (s *Service) OpenNamed(ctx context.Context, name string, size Size) (_ File, err error) {
	defer fault.Wrap(&err, "open a picture by its name")
	return s.open(ctx, name, size)
}

func (s *Service) open(ctx context.Context, name string, size Size) (File, error) {
	key := keyOf(name, size)
	file, err := s.files.Open(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, fault.ErrNotFound
	}
	return File{file, key, contentType(key), KindOf(name)}, err
}
