// Package search finds records, people and listed clubs by the words in them, and remembers each person's recent searches.
package search

import (
	"cmp"
	"context"
	"log/slog"
	"math"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/keyword"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Limits.
const (
	MaxQuery = 100
	PageSize = 20
)

// noBound is the cursor of a first page.
const noBound = math.MaxInt64

// Scope says what a search looks through.
type Scope string

// The scopes.
const (
	Everything Scope = ""
	People     Scope = "people"
	Clubs      Scope = "clubs"
	Mine       Scope = "mine"
)

// Scopes lists them.
var Scopes = []Scope{Everything, People, Clubs, Mine}

// Query asks for a page of results.
type Query struct {
	Text     string
	Scope    Scope
	Category hobby.Category // empty for all
	Hobby    int64          // one of the viewer's, in the scope Mine; 0 for all
	Before   int64          // the last result of the page before; 0 for the first page
}

// Check tidies the text and refuses what is out of bounds.
func (q *Query) Check() error { return text.Line("q", &q.Text, MaxQuery) }

// Page is the records that have every word of a query, the newest first.
type Page struct {
	Cards []card.Card
	Next  int64 // the next page's Before; 0 on the last page
}

// Sources is the services that search draws on.
type Sources struct {
	Accounts *account.Service
	Hobbies  *hobby.Service
	Cards    *card.Service
	Clubs    *club.Service
	Keywords *keyword.Service
}

// Service searches.
type Service struct {
	db       *postgres.Pool
	redis    *rediskey.Redis
	from     Sources
	calendar day.Calendar
	now      day.Clock
	results  *mirror.Hash[string, result] // by folded query
}

// New returns the service. The calendar is the site's.
func New(db *postgres.Pool, r *rediskey.Redis, from Sources, calendar day.Calendar, now day.Clock, log *slog.Logger) *Service {
	s := &Service{db: db, redis: r, from: from, calendar: calendar, now: now}
	s.results = mirror.NewHash(r, rediskey.SearchResults, resultTag, log, s.loadResult)
	return s
}

// Records finds, among the records that the viewer may see, those whose note, activity and hobby hold every word.
func (s *Service) Records(ctx context.Context, viewer account.Viewer, q Query) (page Page, err error) {
	defer fault.Wrap(&err, "find records")
	if err := q.Check(); err != nil {
		return page, err
	}
	w := wanted{
		viewer: viewer.ID, folded: ngram.Fold(q.Text), mine: q.Scope == Mine, inClub: viewer.InClub, category: q.Category, hobby: q.Hobby,
		before: cmp.Or(q.Before, noBound), limit: PageSize + 1,
	}
	if w.folded == "" {
		return page, nil
	}
	found, err := s.matches(ctx, w)
	if err != nil {
		return page, err
	}
	if len(found) > PageSize {
		found, page.Next = found[:PageSize], found[PageSize-1].ID
	}
	page.Cards, err = s.from.Cards.Admitted(ctx, viewer, found)
	return page, err
}

// wanted is a stretch of matches, the newest first.
type wanted struct {
	viewer   int64
	folded   string
	mine     bool
	inClub   bool
	category hobby.Category
	hobby    int64
	before   int64
	limit    int
}

func (s *Service) matches(ctx context.Context, w wanted) ([]record.Admitted, error) {
	if w.mine || w.category != "" {
		return selectMatches(ctx, s.db, w)
	}
	cached, err := s.lookUp(ctx, w.folded)
	if err != nil {
		return nil, err
	}
	return s.readThrough(ctx, cached, w)
}

// People finds the accounts that the viewer may see whose username and name hold every word.
// One whose username is the query comes first, and the rest go from the newest.
func (s *Service) People(ctx context.Context, viewer account.Viewer, q Query, n int) (ids []int64, next int64, err error) {
	defer fault.Wrap(&err, "find people")
	if err := q.Check(); err != nil {
		return nil, 0, err
	}
	folded := ngram.Fold(q.Text)
	if len(folded) > 1 && folded[0] == '@' {
		folded, q.Text = folded[1:], folded[1:]
	}
	if folded == "" {
		return nil, 0, nil
	}
	w := wanted{viewer: viewer.ID, folded: folded, before: cmp.Or(q.Before, noBound), limit: n + 1}
	if ids, err = selectPeople(ctx, s.db.Batched(), w, account.UsernameKey(q.Text)); len(ids) > n {
		ids, next = ids[:n], ids[n-1]
	}
	return ids, next, err
}
