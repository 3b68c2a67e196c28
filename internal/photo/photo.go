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
	"io/fs"
	"strings"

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

// File is one size of a picture. Its name changes with its content.
type File struct {
	io.ReadSeekCloser
	Name, ContentType string
	Kind              Kind
}

// HasKey reports whether key is the Key of the file's Photo.
func (f File) HasKey(key string) bool { return len(key) == keyLength && strings.HasPrefix(f.Name, key) }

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
