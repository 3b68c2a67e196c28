package web

import (
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) addBookmark(r *request.Request) error {
	if err := s.Bookmarks.Put(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return s.bookmarked(r, true)
}

func (s *Server) deleteBookmark(r *request.Request) error {
	if err := s.Bookmarks.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return s.bookmarked(r, false)
}

func (s *Server) bookmarked(r *request.Request, kept bool) error {
	if !r.Partial() {
		return r.Done(views.RecordPath(r.ID()))
	}
	return r.Fragment(views.BookmarkButton(r.View, r.ID(), kept))
}

func (s *Server) bookmarks(r *request.Request) error {
	page, err := s.Bookmarks.Page(r.Context(), r.Viewer, r.IDField("before"))
	if err != nil {
		return err
	}
	cards, err := s.cards(r, page.Cards)
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(views.BookmarkCards(r.View, cards, page.Next))
	}
	return r.Page(views.BookmarksPage(r.View, cards, page.Next))
}
