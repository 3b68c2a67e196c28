// Package search finds records by the words in them.
package search

import (
	"cmp"
	"context"
	"math"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Limits.
const (
	MaxQuery = 100
	PageSize = 20
)

// Query asks for a page of results.
type Query struct {
	Text   string
	Before int64 // the last record of the page before; 0 for the first page
}

// Page is the records that have every word of a query, the newest first.
type Page struct {
	Cards []record.Card
	Next  int64 // the next page's Before; 0 on the last page
}

// Service searches.
type Service struct {
	db      *pgxpool.Pool
	records *record.Service
}

// New returns the service.
func New(db *pgxpool.Pool, records *record.Service) *Service {
	return &Service{db: db, records: records}
}

// Records finds, among the records that the viewer may see, those whose note, activity and hobby hold every word.
func (s *Service) Records(ctx context.Context, viewer account.Viewer, q Query) (page Page, err error) {
	if err := text.Line("q", &q.Text, MaxQuery); err != nil {
		return page, err
	}
	folded := ngram.Fold(q.Text)
	if folded == "" {
		return page, nil
	}
	ids, err := selectMatches(ctx, s.db, viewer.ID, folded, cmp.Or(q.Before, math.MaxInt64), PageSize+1)
	if err != nil {
		return page, err
	}
	if len(ids) > PageSize {
		ids, page.Next = ids[:PageSize], ids[PageSize-1]
	}
	page.Cards, err = s.records.Cards(ctx, viewer, ids)
	return page, err
}
