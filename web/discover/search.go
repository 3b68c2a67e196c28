package discover

import (
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/search"
	view "pastime/views/discover"
	"pastime/web/request"
)

func (h *Handlers) showSearch(r *request.Request) error {
	q := searchQuery(r)
	// A box that stands on a feed names that as "home", to return to when it is emptied.
	if home := request.Local(r.Value("home")); r.Partial() && home != "" && q.Text == "" {
		return h.returnToFeed(r, home)
	}
	found, err := h.Search.Find(r.Context(), r.Viewer, q)
	switch {
	case err != nil:
		return refuseSearch(r, err)
	case !r.Partial():
		return r.Page(view.SearchPage(r.View, r.Form, found))
	case q.Before != 0:
		return r.Fragment(view.MoreResults(r.View, found))
	}
	r.Response.Header().Set("HX-Replace-Url", view.SearchPath(q)) // so that Back returns to the results
	return r.Fragment(view.SearchTyped(r.View, found))
}

func (h *Handlers) submitSearch(r *request.Request) error {
	q, err := h.Search.Submit(r.Context(), r.Viewer, searchQuery(r))
	if err != nil {
		return refuseSearch(r, err)
	}
	return r.Done(view.SearchPath(q))
}

func searchQuery(r *request.Request) search.Query {
	q := search.Query{
		Text: strings.TrimSpace(r.Value("q")), Scope: search.Scope(r.Value("scope")),
		Category: hobby.Category(r.Value("category")), Hobby: r.IDField("hobby"), Before: r.IDField("before"),
	}
	if q.Hobby != 0 {
		q.Scope = search.Mine
	}
	return q
}

func refuseSearch(r *request.Request, err error) error {
	if r.Partial() {
		return err
	}
	return r.Redraw(err, func(r *request.Request) error { return r.Page(view.SearchPage(r.View, r.Form, search.Results{})) })
}
