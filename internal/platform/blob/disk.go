package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"pastime/internal/platform/disk"
)

// Disk is a Store in a folder, with a subfolder for the first two characters of each key.
type Disk struct {
	dir string
}

// NewDisk returns a store in dir, which the first Put creates for its owner alone.
func NewDisk(dir string) *Disk {
	return &Disk{dir: dir}
}

func (d *Disk) path(key string) (string, error) {
	if err := checkKey(key); err != nil {
		return "", err
	}
	return filepath.Join(d.dir, key[:2], key), nil
}

// Put writes a temporary file and renames it.
func (d *Disk) Put(_ context.Context, key string, data []byte) error {
	path, err := d.path(key)
	if err != nil {
		return err
	}
	shard := filepath.Dir(path)
	if err := disk.MakeFolder(shard); err != nil {
		return err
	}
	// The temporary name is itself a key of this shard, so a sweep finds one that a crash left.
	temp, err := os.CreateTemp(shard, key+".*.tmp")
	if err != nil {
		return err
	}
	disk.InheritOwner(temp)
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return errors.Join(disk.SyncFolder(shard), disk.SyncFolder(d.dir))
}

// Open opens the key's file.
func (d *Disk) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	path, err := d.path(key)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Delete removes the keys' files. Empty shards stay, since a Put may be about to use one.
func (d *Disk) Delete(_ context.Context, keys ...string) error {
	for _, key := range keys {
		path, err := d.path(key)
		if err != nil {
			return err
		}
		if err := os.Remove(path); unlessMissing(err) != nil {
			return err
		}
	}
	return nil
}

// List reads one shard at a time, and passes over files that no Put could have written.
func (d *Disk) List(ctx context.Context) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		// Unlike filepath.WalkDir, this follows the folder if it is a link to another disk.
		err := fs.WalkDir(os.DirFS(d.dir), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				return unlessMissing(err)
			case entry.IsDir() && len(path) > 2:
				return fs.SkipDir
			}
			key := entry.Name()
			if entry.IsDir() || !validKey.MatchString(key) || path != key[:2]+"/"+key {
				return nil
			}
			info, err := entry.Info()
			if err != nil {
				return unlessMissing(err)
			}
			if !yield(Object{Key: key, Size: info.Size()}, nil) {
				return fs.SkipAll
			}
			return nil
		})
		if err != nil {
			yield(Object{}, err)
		}
	}
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
