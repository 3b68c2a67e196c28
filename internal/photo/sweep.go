package photo

import (
	"context"
	"slices"
	"strings"
	"time"

	"pastime/internal/platform/postgres"
)

// FilesLock is held while files are removed. A backup and a restore hold it too, so that their rows keep their files.
const FilesLock = "photo files"

const (
	// A file this young may belong to an upload or an import whose rows are not committed yet.
	sweepGrace = 6 * time.Hour
	sweepBatch = 1000
)

// Sweep removes the files that nothing refers to: those of deleted photos, old avatars and failed uploads.
// A site that is started on the wrong database must not take every photo for unused, so it spares the files
// that are older than its database, and all of them while it has no account.
func (s *Service) Sweep(ctx context.Context) error {
	return postgres.WithLock(ctx, s.db, FilesLock, func() error {
		since, err := selectInUseSince(ctx, s.db)
		if err != nil || since == nil {
			return err
		}
		var keys []string
		for file, err := range s.files.List(ctx) {
			if err != nil {
				return err
			}
			if file.Modified.Before(*since) || s.now().Sub(file.Modified) < sweepGrace {
				continue
			}
			if keys = append(keys, file.Key); len(keys) == sweepBatch {
				if err := s.removeUnused(ctx, keys); err != nil {
					return err
				}
				keys = nil
			}
		}
		return s.removeUnused(ctx, keys)
	})
}

func (s *Service) removeUnused(ctx context.Context, keys []string) error {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = nameOf(key)
	}
	used, err := selectUsed(ctx, s.db, names)
	if err != nil {
		return err
	}
	return s.files.Delete(ctx, slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(used, nameOf(key)) })...)
}

func nameOf(key string) string {
	return strings.TrimSuffix(strings.TrimSuffix(key, string(Thumb)), string(Display))
}

// Erase removes the files of an account that is being deleted, ahead of its rows.
func (s *Service) Erase(ctx context.Context, accountID int64) error {
	return postgres.WithLock(ctx, s.db, FilesLock, func() error {
		names, err := selectNamesOf(ctx, s.db, accountID)
		if err != nil {
			return err
		}
		var keys []string
		for _, name := range names {
			keys = append(keys, name+string(Display), name+string(Thumb))
		}
		return s.files.Delete(ctx, keys...)
	})
}
