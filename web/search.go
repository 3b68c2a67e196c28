package web

import (
	"strings"

	"github.com/a-h/templ"

	"pastime/internal/search"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) showSearch(r *request.Request) error {
	found, err := s.results(r, search.Query{Text: strings.TrimSpace(r.Value("q")), Before: r.IDField("before")})
	switch {
	case err != nil && r.Partial():
		return err
	case err != nil:
		return r.Redraw(err, func(r *request.Request) error { return r.Page(views.SearchPage(r.View, r.Form, views.Results{})) })
	case !r.Partial():
		return r.Page(views.SearchPage(r.View, r.Form, found))
	case found.Query.Before != 0:
		return r.Fragment(views.ResultCards(r.View, found))
	}
	return typed(r, found)
}

// typed answers the search box, and keeps the address in step so that Back returns to the results.
// A box that stands on another page names that as "home", to return to when it is emptied.
func typed(r *request.Request, found views.Results) error {
	if home := request.Local(r.Value("home")); home != "" && found.Query.Text == "" {
		r.Response.Header().Set("HX-Replace-Url", home)
		return r.Fragment(templ.NopComponent)
	}
	r.Response.Header().Set("HX-Replace-Url", views.Query("/search", "q", found.Query.Text))
	return r.Fragment(views.SearchTyped(r.View, found))
}

func (s *Server) results(r *request.Request, q search.Query) (views.Results, error) {
	page, err := s.Search.Records(r.Context(), r.Viewer, q)
	if err != nil {
		return views.Results{}, err
	}
	cards, err := s.cards(r, page.Cards)
	return views.Results{Query: q, Cards: cards, Next: page.Next}, err
}
