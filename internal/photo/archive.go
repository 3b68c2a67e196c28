package photo

import (
	"bytes"
	"context"
	"io"

	"pastime/internal/account"
	"pastime/internal/platform/picture"
)

// Copy writes one size of a picture to w. The caller has checked whose it is.
func (s *Service) Copy(ctx context.Context, w io.Writer, name string, size Size) error {
	file, err := s.open(ctx, name, size)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// Restore stores a picture's two sizes from an archive. Files that Pastime wrote are kept byte for byte;
// any others are treated as an upload, so an archive cannot bring in metadata.
func (s *Service) Restore(ctx context.Context, viewer account.Viewer, display, thumb []byte) (Stored, error) {
	large, largeIsBare := picture.Bare(display)
	small, smallIsBare := picture.Bare(thumb)
	if !largeIsBare || !smallIsBare {
		return s.Store(ctx, viewer, bytes.NewReader(display))
	}
	return s.put(ctx, viewer, picture.Photo{Display: large, Thumb: small})
}
