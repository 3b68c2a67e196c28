package web

import (
	"cmp"
	"slices"

	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/viewcount"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) showFeed(r *request.Request) error {
	q, err := feedQuery(r)
	if err != nil {
		return err
	}
	page, err := s.feedPage(r, q)
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(views.FeedCards(r.View, page))
	}
	if page.Categories, err = s.Hobbies.Categories(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(views.FeedPage(r.View, page))
}

func feedQuery(r *request.Request) (q feed.Query, err error) {
	q = feed.Query{Sort: cmp.Or(feed.Sort(r.Value("sort")), feed.Hot), Category: hobby.Category(r.Value("category"))}
	known := slices.Contains(feed.Sorts, q.Sort) && categoryOrAll(q.Category)
	if q.Sort == feed.Viewed {
		q.Period = cmp.Or(viewcount.Period(r.Value("period")), viewcount.Day)
		known = known && slices.Contains(viewcount.Periods, q.Period)
	}
	if !known {
		return q, fault.ErrNotFound
	}
	q.After, err = feed.ParseCursor(r.Value("after"))
	return q, err
}

func categoryOrAll(c hobby.Category) bool { return c == "" || slices.Contains(hobby.Categories, c) }

func (s *Server) feedPage(r *request.Request, q feed.Query) (views.Feed, error) {
	page, err := s.Feed.Page(r.Context(), r.Viewer, q)
	if err != nil {
		return views.Feed{}, err
	}
	cards, err := s.cards(r, page.Cards)
	return views.Feed{Query: q, Cards: cards, RecentFrom: page.RecentFrom, Next: page.Next}, err
}
