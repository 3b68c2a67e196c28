package web

import (
	"cmp"
	"slices"

	"pastime/internal/feed"
	"pastime/internal/platform/fault"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) showFeed(r *request.Request) error {
	after, err := feed.ParseCursor(r.Value("after"))
	q := feed.Query{Sort: cmp.Or(feed.Sort(r.Value("sort")), feed.Hot), After: after}
	if err != nil || !slices.Contains(feed.Sorts, q.Sort) {
		return fault.ErrNotFound
	}
	page, err := s.feedPage(r, q)
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(views.FeedCards(r.View, page))
	}
	return r.Page(views.FeedPage(r.View, page))
}

func (s *Server) feedPage(r *request.Request, q feed.Query) (views.Feed, error) {
	page, err := s.Feed.Page(r.Context(), r.Viewer, q)
	if err != nil {
		return views.Feed{}, err
	}
	cards, err := s.cards(r, page.Cards)
	return views.Feed{Query: q, Cards: cards, RecentFrom: page.RecentFrom, Next: page.Next}, err
}
