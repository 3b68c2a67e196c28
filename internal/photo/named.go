package photo

import (
	"context"
	"fmt"
	"slices"

	"pastime/internal/platform/blob"
	"pastime/internal/platform/postgres"
)

// Reference is a file that the store must hold, and the row that needs it.
type Reference struct {
	Key   string
	Owner string // such as "record 12"
}

func (r Reference) String() string { return r.Key + " (" + r.Owner + ")" }

// Named returns every file that the rows name, apart from those of accounts that are being deleted.
// A backup calls it before a migration, so it must work on every released schema.
func Named(ctx context.Context, db postgres.DB) ([]Reference, error) {
	var ofClubs string
	if hasClubs, err := postgres.Value[bool](ctx, db, `SELECT to_regclass('clubs') IS NOT NULL`); err != nil {
		return nil, fmt.Errorf("look for the table of clubs: %w", err)
	} else if hasClubs {
		ofClubs = `UNION ALL SELECT picture, 'the picture of club ' || id FROM clubs WHERE picture <> ''`
	}
	pictures, err := postgres.Rows[struct{ Name, Owner string }](ctx, db, `
		SELECT name, min(owner) FROM (
			SELECT p.name, 'record ' || r.id AS owner
			FROM photos p JOIN records r ON r.id = p.record_id JOIN accounts a ON a.id = r.account_id WHERE a.status <> 'deleting'
			UNION ALL SELECT avatar, 'the avatar of ' || username FROM accounts WHERE avatar <> '' AND status <> 'deleting'
			UNION ALL SELECT unnest(pictures), 'report ' || id FROM reports `+ofClubs+`) named
		GROUP BY 1 ORDER BY 1`)
	if err != nil {
		return nil, fmt.Errorf("list the photos that rows name: %w", err)
	}
	files := make([]Reference, 0, 2*len(pictures))
	for _, p := range pictures {
		files = append(files, Reference{keyOf(p.Name, Thumb), p.Owner}, Reference{keyOf(p.Name, Display), p.Owner})
	}
	return files, nil
}

// Inventory is the store set against the rows.
type Inventory struct {
	Named      int         // files that the rows name
	Missing    []Reference // those of them that are not in the store, or are cut short
	Marked     bool        // with this site's id
	Neighbours []string    // the ids of other sites that use the store
}

// Inventory compares the store with the rows. It changes nothing.
func (s *Service) Inventory(ctx context.Context) (Inventory, error) {
	site, err := postgres.SiteID(ctx, s.db)
	if err != nil {
		return Inventory{}, err
	}
	named, err := Named(ctx, s.db) // First, as files are written before their rows.
	if err != nil {
		return Inventory{}, err
	}
	sizes, err := blob.Sizes(ctx, s.files)
	if err != nil {
		return Inventory{}, fmt.Errorf("list the photo store: %w", err)
	}
	written, err := selectSizes(ctx, s.db)
	if err != nil {
		return Inventory{}, err
	}
	in := Inventory{Named: len(named), Marked: sizes[MarkOf(site)] > 0}
	in.Missing = slices.DeleteFunc(named, func(ref Reference) bool {
		name := nameOf(ref.Key)
		display, thumb := sizes[keyOf(name, Display)], sizes[keyOf(name, Thumb)]
		cutShort := display > 0 && thumb > 0 && display+thumb < written[name] // Only their sum is known.
		return sizes[ref.Key] > 0 && !cutShort
	})
	in.Neighbours, err = s.neighbours(ctx, site, sizes)
	return in, err
}
