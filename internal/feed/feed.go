// Package feed pages through other people's records.
package feed

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/rediskey"
	"pastime/internal/rank"
	"pastime/internal/record"
)

// PageSize is how many cards a page has.
const PageSize = 20

// A page gives up on being full after reading this many batches.
const maxBatches = 60

// Sort is one of the feeds.
type Sort string

// The feeds.
const (
	Hot    Sort = "hot"
	Newest Sort = "new"
)

// Sorts lists them. The first is the default.
var Sorts = []Sort{Hot, Newest}

// Query asks for a page.
type Query struct {
	Sort  Sort
	After Cursor // the zero Cursor for the first page
}

// Page is a page of a feed.
type Page struct {
	Cards []record.Card
	// RecentFrom is where Hot runs out of ranked records and goes on with recent ones; -1 if not on this page.
	RecentFrom int
	Next       Cursor // the zero Cursor on the last page
}

// Service reads feeds.
type Service struct {
	db      *pgxpool.Pool
	redis   *rediskey.Redis
	records *record.Service
	ranking *rank.Service
	now     day.Clock
	shared  shared
}

// New returns the service.
func New(db *pgxpool.Pool, r *rediskey.Redis, records *record.Service, ranking *rank.Service, now day.Clock) *Service {
	return &Service{db: db, redis: r, records: records, ranking: ranking, now: now}
}

// Page returns a page of a feed, filled from as many shared batches as it takes.
func (s *Service) Page(ctx context.Context, _ account.Viewer, q Query) (Page, error) {
	page := Page{Cards: make([]record.Card, 0, PageSize), RecentFrom: -1}
	last := q.After
	for range maxBatches {
		b, err := s.sharedBatch(ctx, q)
		if err != nil {
			return Page{}, err
		}
		for _, item := range b.items {
			if len(page.Cards) == PageSize {
				page.Next = last
				return page, nil
			}
			if q.Sort == Hot && item.at.Recent && !last.Recent {
				page.RecentFrom = len(page.Cards)
			}
			page.Cards, last = append(page.Cards, item.card), item.at
		}
		if b.next == (Cursor{}) {
			return page, nil
		}
		q.After = b.next
	}
	page.Next = q.After
	return page, nil
}
