package web

import (
	"cmp"

	"pastime/internal/platform/text"
	"pastime/internal/search"
	"pastime/views"
	"pastime/web/request"
)

// submitSearch is the only thing that remembers or counts a search.
func (s *Server) submitSearch(r *request.Request) error {
	q, err := searchQuery(r)
	if err != nil {
		return err
	}
	if err := cmp.Or(q.Check(), text.Required("q", &q.Text)); err != nil {
		return refuseSearch(r, err)
	}
	if err := s.Search.Remember(r.Context(), r.Viewer, q); err != nil {
		return err
	}
	if q.Scope != search.Mine {
		if err := s.Keywords.Count(r.Context(), r.Viewer, q.Text); err != nil {
			return err
		}
	}
	return r.Done(views.SearchPath(q))
}

func (s *Server) showRecentSearches(r *request.Request) error {
	if !r.Partial() {
		return r.Redirect("/search")
	}
	recent, err := s.Search.Recent(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Fragment(views.RecentSearches(r.View, recent))
}

// removeSearches removes the recent search that q names, or without q all of them.
func (s *Server) removeSearches(r *request.Request) (err error) {
	if one := r.Text("q"); one != nil {
		err = s.Search.RemoveRecent(r.Context(), r.Viewer, *one)
	} else {
		err = s.Search.Forget(r.Context(), r.Viewer.ID)
	}
	if err != nil {
		return err
	}
	if !r.Partial() {
		return r.Done("/search")
	}
	recent, err := s.Search.Recent(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Fragment(views.SearchesRemoved(r.View, recent))
}
