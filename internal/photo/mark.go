package photo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"pastime/internal/platform/blob"
	"pastime/internal/platform/postgres"
)

// Each site that uses a store keeps a mark in it: a file named for the site's id, which holds the time of its last sweep.
// A site that was restored from a backup learns from it whether the original still runs on the same files.
const (
	markPrefix   = "site-"
	markLifetime = 30 * 24 * time.Hour
)

// MarkOf returns the key of a site's mark.
func MarkOf(site string) string { return markPrefix + site }

// Mark puts the site's mark in the store, or renews it.
func (s *Service) Mark(ctx context.Context) error {
	site, err := postgres.SiteID(ctx, s.db)
	if err == nil {
		err = s.files.Put(ctx, MarkOf(site), []byte(s.now().UTC().Format(time.RFC3339)))
	}
	if err != nil {
		return fmt.Errorf("mark the photo store: %w", err)
	}
	return nil
}

// neighbours returns the ids of the other sites that have lately marked the store, among its keys.
func (s *Service) neighbours(ctx context.Context, site string, keys map[string]int64) ([]string, error) {
	var marked []string
	for key := range keys {
		if id, isMark := strings.CutPrefix(key, markPrefix); isMark && id != site && !strings.Contains(id, ".") {
			marked = append(marked, id)
		}
	}
	return s.living(ctx, marked)
}

// living returns those of the sites whose mark is recent. A mark that is not a time counts as recent.
func (s *Service) living(ctx context.Context, sites []string) ([]string, error) {
	living := []string{} // To SQL, nil would be NULL.
	for _, site := range sites {
		mark, err := blob.Read(ctx, s.files, MarkOf(site))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("read another site's mark: %w", err)
		}
		if at, err := time.Parse(time.RFC3339, string(mark)); err != nil || s.now().Sub(at) < markLifetime {
			living = append(living, site)
		}
	}
	return living, nil
}

// sharing returns the sites that this one was restored from and that still use the store. Their pictures are not ours to remove.
func (s *Service) sharing(ctx context.Context) ([]string, error) {
	earlier, err := selectEarlierSites(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return s.living(ctx, earlier)
}
