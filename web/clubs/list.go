package clubs

import (
	view "pastime/views/clubs"
	"pastime/web/request"
)

func (h *Handlers) list(r *request.Request) (err error) {
	var page view.Clubs
	if page.Mine, err = h.Clubs.Mine(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Listed, err = h.Clubs.Listed(r.Context(), "", r.IDField("before")); err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(view.ListedRows(r.View, page))
	}
	if page.Cards, err = h.Challenges.Cards(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(view.ClubsPage(r.View, page))
}
