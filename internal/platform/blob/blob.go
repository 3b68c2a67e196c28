// Package blob stores small files by key, in a folder or in an S3-compatible bucket.
package blob

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"regexp"
)

// Object is a stored file.
type Object struct {
	Key  string
	Size int64
}

// Store holds files. A key is two or more lower-case letters, digits, hyphens and dots, and
// starts with a letter or digit. Any other is refused with fs.ErrInvalid.
type Store interface {
	// Put is atomic, and durable once it returns.
	Put(ctx context.Context, key string, data []byte) error
	// Open reports a missing key at once, with fs.ErrNotExist.
	Open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete takes a missing key as deleted.
	Delete(ctx context.Context, keys ...string) error
	// List streams, in no order, all that Delete can remove, which includes what a crashed Put
	// left. An error ends the list. The caller may delete as it goes.
	List(ctx context.Context) iter.Seq2[Object, error]
}

// Read returns a whole file.
func Read(ctx context.Context, store Store, key string) ([]byte, error) {
	file, err := store.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Sizes returns the size of every file, by key.
func Sizes(ctx context.Context, store Store) (map[string]int64, error) {
	sizes := map[string]int64{}
	for object, err := range store.List(ctx) {
		if err != nil {
			return nil, err
		}
		sizes[object.Key] = object.Size
	}
	return sizes, nil
}

var validKey = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]+$`)

func checkKey(key string) error {
	if !validKey.MatchString(key) {
		return fmt.Errorf("blob key %q: %w", key, fs.ErrInvalid)
	}
	return nil
}
