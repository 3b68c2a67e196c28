// Package feed pages through other people's records.
package feed

import (
	"cmp"
	"slices"

	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/cache"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/rank"
	"pastime/internal/viewcount"
)

// PageSize is how many cards a page has.
const PageSize = 20

// Sort is one of the feeds.
type Sort string

// The feeds.
const (
	Hot       Sort = "hot"
	Newest    Sort = "new"
	Following Sort = "following"
	Viewed    Sort = "viewed"
)

// Sorts lists them. The first is the default.
var Sorts = []Sort{Hot, Newest, Following, Viewed}

// Query asks for a page.
type Query struct {
	Sort     Sort
	Category hobby.Category   // empty for all
	Period   viewcount.Period // of Viewed
	After    Cursor           // the zero Cursor for the first page
}

// ParseQuery reads the parts of a feed's address. Each may be empty. One that names nothing is not found.
func ParseQuery(sort, category, period, after string) (q Query, err error) {
	q = Query{Sort: cmp.Or(Sort(sort), Hot), Category: hobby.Category(category)}
	known := slices.Contains(Sorts, q.Sort) && (q.Category == "" || slices.Contains(hobby.Categories, q.Category))
	if q.Sort == Viewed {
		q.Period = cmp.Or(viewcount.Period(period), viewcount.Day)
		known = known && slices.Contains(viewcount.Periods, q.Period)
	}
	if !known {
		return q, fault.ErrNotFound
	}
	q.After, err = ParseCursor(after)
	return q, err
}

// Page is a page of a feed.
type Page struct {
	Cards []card.Card
	// RecentFrom is where Hot runs out of ranked records and goes on with recent ones; -1 if not on this page.
	RecentFrom int
	Next       Cursor // the zero Cursor on the last page
}

// Sources is the services that the feeds draw on.
type Sources struct {
	Cards   *card.Service
	Ranking *rank.Service
	Views   *viewcount.Service
}

// Service reads feeds.
type Service struct {
	db     *postgres.Pool
	redis  *rediskey.Redis
	from   Sources
	public *cache.Cache[Query, run] // of every feed but Following
	now    day.Clock
}

// New returns the service.
func New(db *postgres.Pool, r *rediskey.Redis, from Sources, events *event.Bus, now day.Clock) *Service {
	s := &Service{db: db, redis: r, from: from, public: cache.New[Query, run](now), now: now}
	s.subscribe(events)
	return s
}
