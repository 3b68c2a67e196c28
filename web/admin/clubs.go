package admin

import (
	"strings"

	"pastime/internal/admin"
	"pastime/internal/club"
	"pastime/internal/platform/text"
	view "pastime/views/admin"
	"pastime/web/request"
)

// Clubs is the list of clubs, and what an admin does to them.
type Clubs struct {
	Admin *admin.Service
	Clubs *club.Service

	ByInvitation bool // Signing up takes an invitation, which a club's link may be.
}

// Routes lists its pages and actions.
func (h *Clubs) Routes() []request.Route {
	return forAdmins([]request.Route{
		{Path: "/admin/clubs", Get: h.clubs},
		{Path: "/admin/clubs/:id/closure", Put: h.close, Delete: h.close},
		{Path: "/admin/clubs/:id/bringing", Put: h.letBring, Delete: h.letBring},
	})
}

func (h *Clubs) clubs(r *request.Request) error {
	query := text.Excerpt(strings.TrimSpace(r.Form.Get("q")), longestQuery)
	list, err := paged(r, func(offset, limit int) ([]club.Overview, int, error) {
		return h.Clubs.All(r.Context(), query, offset, limit)
	})
	if err != nil {
		return err
	}
	return r.Page(view.ClubsPage(r.View, query, list, h.ByInvitation, r.Form))
}

func (h *Clubs) close(r *request.Request) error {
	if err := h.Admin.SetClosed(r.Context(), r.Viewer, r.ID(), puts(r)); err != nil {
		return err
	}
	return r.Tell("notice.saved", view.ClubsPath)
}

func (h *Clubs) letBring(r *request.Request) error {
	if err := h.Admin.SetBringsPeople(r.Context(), r.Viewer, r.ID(), puts(r)); err != nil {
		return err
	}
	return r.Tell("notice.saved", view.ClubsPath)
}
