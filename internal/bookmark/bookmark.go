// Package bookmark owns the records that people keep for later. Nobody else learns of a bookmark.
package bookmark

import (
	"cmp"
	"context"
	"math"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

const pageSize = 20

// Service manages bookmarks.
type Service struct {
	db    *postgres.Pool
	cards *card.Service
	now   day.Clock
}

// New returns the service.
func New(db *postgres.Pool, cards *card.Service, now day.Clock) *Service {
	return &Service{db: db, cards: cards, now: now}
}

// Put bookmarks a record that the viewer may see.
func (s *Service) Put(ctx context.Context, viewer account.Viewer, recordID int64) (err error) {
	defer fault.Wrap(&err, "add a bookmark")
	return insertBookmark(ctx, s.db, viewer.ID, recordID, s.now())
}

// Delete removes the viewer's bookmark, if there is one, from a record that they may see.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, recordID int64) (err error) {
	defer fault.Wrap(&err, "remove a bookmark")
	return deleteBookmark(ctx, s.db, viewer.ID, recordID)
}

// Page is some bookmarked records, the latest bookmark first.
type Page struct {
	Cards []card.Card
	Next  int64 // what the next page comes before; 0 on the last
}

// Page lists the bookmarked records that the viewer may still see. The first page is before 0.
func (s *Service) Page(ctx context.Context, viewer account.Viewer, before int64) (page Page, err error) {
	defer fault.Wrap(&err, "list bookmarks")
	rows, err := selectPage(ctx, s.db, viewer.ID, cmp.Or(before, math.MaxInt64), pageSize+1)
	if err != nil {
		return Page{}, err
	}
	if len(rows) > pageSize {
		rows, page.Next = rows[:pageSize], rows[pageSize-1].ID
	}
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.RecordID
	}
	page.Cards, err = s.cards.List(ctx, viewer, ids)
	return page, err
}
