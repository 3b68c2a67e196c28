// Package photo owns the photos of records, and the files behind them and behind avatars.
//
// Files are written before the row that names them, so a row never points at nothing.
// Each picture is noted before its files are written, and swept away once no row names it.
package photo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"pastime/internal/account"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture"
	"pastime/internal/platform/postgres"
	"pastime/internal/storage"
)

// Limits.
const (
	MaxPerRecord = 4
	MaxAlt       = 300
	MaxBytes     = picture.MaxBytes
)

// Photo is a picture on a record.
type Photo struct {
	ID            int64
	Width, Height int // of the display size
	Alt           string
	Kind          Kind
	Key           string // Only those who have been shown the photo know it, so an address with it may be kept.
}

// ThumbWidth returns about how wide the thumbnail is.
func (p Photo) ThumbWidth() int {
	return p.Width * picture.ThumbSide / max(p.Width, p.Height, picture.ThumbSide)
}

// Stored is a picture whose files are written, and that nothing refers to yet.
type Stored struct {
	Name          string
	Digest        []byte
	Width, Height int
	Bytes         int64 // of both files
	Alt           string
	LostAnimation bool // The upload moved, and only its first frame is stored.
}

// Service stores and serves pictures.
type Service struct {
	db        *postgres.Pool
	files     blob.Store
	quota     *storage.Quota
	processor *picture.Processor
	now       day.Clock
}

// New returns the service.
func New(db *postgres.Pool, files blob.Store, quota *storage.Quota, processor *picture.Processor, now day.Clock) *Service {
	return &Service{db: db, files: files, quota: quota, processor: processor, now: now}
}

// Store turns the viewer's upload into a photo's files. A refusal names the field "photos".
func (s *Service) Store(ctx context.Context, viewer account.Viewer, upload io.ReadSeeker) (_ Stored, err error) {
	defer fault.Wrap(&err, "store a photo")
	made, err := s.processor.Photo(ctx, upload)
	if err != nil {
		return Stored{}, blame("photos", err)
	}
	stored, err := s.put(ctx, viewer, made)
	return stored, blame("photos", err)
}

// StoreAvatar turns the viewer's upload into an avatar's files, if their quota has room. A refusal names the field "avatar".
func (s *Service) StoreAvatar(ctx context.Context, viewer account.Viewer, upload io.ReadSeeker) (_ Stored, err error) {
	defer fault.Wrap(&err, "store an avatar")
	made, err := s.processor.Avatar(ctx, upload)
	if err != nil {
		return Stored{}, blame("avatar", err)
	}
	usage, err := s.quota.Usage(ctx, viewer)
	if err = cmp.Or(err, usage.Fits(bytesOf(made))); err != nil {
		return Stored{}, blame("avatar", err)
	}
	stored, err := s.put(ctx, viewer, made)
	return stored, blame("avatar", err)
}

func blame(field string, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		named := *refusal
		named.Field = field
		return &named
	}
	return err
}

func bytesOf(made picture.Photo) int64 { return int64(len(made.Display.Data) + len(made.Thumb.Data)) }

func (s *Service) put(ctx context.Context, viewer account.Viewer, made picture.Photo) (Stored, error) {
	digest := sha256.Sum256(made.Display.Data)
	p := Stored{
		Name: newName(made), Digest: digest[:], Width: made.Display.Width, Height: made.Display.Height,
		Bytes: bytesOf(made), LostAnimation: made.LostAnimation,
	}
	if err := s.quota.CheckFiles(ctx, viewer.ID, p.Bytes); err != nil {
		return Stored{}, err
	}
	if err := insertPicture(ctx, s.db, viewer.ID, p); err != nil {
		return Stored{}, fmt.Errorf("note a picture: %w", err)
	}
	return p, errors.Join(
		s.files.Put(ctx, keyOf(p.Name, Display), made.Display.Data),
		s.files.Put(ctx, keyOf(p.Name, Thumb), made.Thumb.Data))
}
