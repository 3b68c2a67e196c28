// Package photo owns the photos of records, and the files behind them and behind avatars.
//
// Files are written before the row that names them, so a row never points at nothing.
// Files that no row names are swept away.
package photo

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture"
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
}

// Size is one of the two files of a picture. It is the end of the file's key.
type Size string

// The sizes.
const (
	Display Size = ".jpg"
	Thumb   Size = "-thumb.jpg"
)

// Stored is a picture whose files are written, and that nothing refers to yet.
type Stored struct {
	Name          string
	Digest        []byte
	Width, Height int
	Alt           string
}

// File is a stored JPEG. Its key changes with its content.
type File struct {
	io.ReadSeekCloser
	Key string
}

// Service stores and serves pictures.
type Service struct {
	db        *pgxpool.Pool
	files     blob.Store
	processor *picture.Processor
	now       day.Clock
}

// New returns the service.
func New(db *pgxpool.Pool, files blob.Store, now day.Clock, processor *picture.Processor) *Service {
	return &Service{db: db, files: files, processor: processor, now: now}
}

// Store turns an upload into a photo's files. A refusal names the field "photos".
func (s *Service) Store(ctx context.Context, upload io.ReadSeeker) (Stored, error) {
	made, err := s.processor.Photo(ctx, upload)
	if err != nil {
		return Stored{}, blame("photos", err)
	}
	return s.put(ctx, made)
}

// StoreAvatar turns an upload into an avatar's files. A refusal names the field "avatar".
func (s *Service) StoreAvatar(ctx context.Context, upload io.ReadSeeker) (Stored, error) {
	made, err := s.processor.Avatar(ctx, upload)
	if err != nil {
		return Stored{}, blame("avatar", err)
	}
	return s.put(ctx, made)
}

func blame(field string, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		named := *refusal
		named.Field = field
		return &named
	}
	return err
}

func (s *Service) put(ctx context.Context, made picture.Photo) (Stored, error) {
	name, digest := strings.ToLower(rand.Text()), sha256.Sum256(made.Display.JPEG)
	return Stored{Name: name, Digest: digest[:], Width: made.Display.Width, Height: made.Display.Height}, errors.Join(
		s.files.Put(ctx, name+string(Display), made.Display.JPEG),
		s.files.Put(ctx, name+string(Thumb), made.Thumb.JPEG))
}

// Open returns a photo of a record that the viewer may see.
func (s *Service) Open(ctx context.Context, viewer account.Viewer, id int64, size Size) (File, error) {
	name, err := selectVisibleName(ctx, s.db, viewer.ID, id)
	if err != nil {
		return File{}, err
	}
	return s.open(ctx, name, size)
}

// OpenAvatar returns an avatar of an account that the viewer may see.
func (s *Service) OpenAvatar(ctx context.Context, viewer account.Viewer, name string, size Size) (File, error) {
	if err := requireVisibleAvatar(ctx, s.db, viewer.ID, name); err != nil {
		return File{}, err
	}
	return s.open(ctx, name, size)
}

// OpenEvidence returns a picture whoever may see it now. The caller has checked that an admin asks, and that a report names it.
func (s *Service) OpenEvidence(ctx context.Context, name string) (File, error) {
	return s.open(ctx, name, Display)
}

func (s *Service) open(ctx context.Context, name string, size Size) (File, error) {
	file, err := s.files.Open(ctx, name+string(size))
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, fault.ErrNotFound
	}
	return File{file, name + string(size)}, err
}
