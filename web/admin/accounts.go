package admin

import (
	"strings"

	"pastime/internal/account"
	"pastime/internal/admin"
	"pastime/internal/platform/text"
	view "pastime/views/admin"
	"pastime/web/request"
)

// Accounts is the list of accounts, and what an admin does to them.
type Accounts struct{ Admin *admin.Service }

// Routes lists its pages and actions.
func (h *Accounts) Routes() []request.Route {
	return forAdmins([]request.Route{
		{Path: "/admin/accounts", Get: h.accounts},
		{Path: "/admin/accounts/:id/suspension", Put: h.suspend, Delete: h.suspend},
		{Path: "/admin/accounts/:id/admin", Put: h.grant, Delete: h.grant},
		{Path: "/admin/accounts/:id/resets", Post: h.resetLink},
		{Path: "/admin/invitations", Post: h.invite},
	})
}

const longestQuery = 100

func (h *Accounts) accounts(r *request.Request) (err error) {
	page := view.Accounts{Query: text.Excerpt(strings.TrimSpace(r.Form.Get("q")), longestQuery), Group: filter(r, "show", admin.Groups)}
	page.List, err = paged(r, func(offset, limit int) ([]admin.Account, int, error) {
		return h.Admin.Accounts(r.Context(), page.Query, page.Group, offset, limit)
	})
	if err != nil {
		return err
	}
	return r.Page(view.AccountsPage(r.View, page, r.Form))
}

func (h *Accounts) suspend(r *request.Request) error {
	return h.changed(r, h.Admin.SetSuspended(r.Context(), r.Viewer, r.ID(), puts(r)), puts(r))
}

func (h *Accounts) grant(r *request.Request) error {
	return h.changed(r, h.Admin.SetAdmin(r.Context(), r.Viewer, r.ID(), puts(r)), !puts(r))
}

// changed ends a change to an account. An admin who has shut themselves out goes to the start, and not to a 404.
func (h *Accounts) changed(r *request.Request, err error, shutsOut bool) error {
	switch {
	case err != nil:
		return r.Redraw(err, h.accounts)
	case shutsOut && r.ID() == r.Viewer.ID:
		return r.Redirect("/")
	}
	return r.Tell("notice.saved", view.AccountsPath)
}

func (h *Accounts) invite(r *request.Request) error {
	path, err := h.Admin.Invite(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	hint := r.View.N("admin.invitation_hint", int(account.InvitationLifetime.Hours()/24))
	return showLink(r, r.View.T("admin.invitation"), hint, path)
}

func (h *Accounts) resetLink(r *request.Request) error {
	username, path, err := h.Admin.ResetLink(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return r.Redraw(err, h.accounts)
	}
	hint := r.View.N("admin.reset_hint", int(account.ResetLifetime.Minutes()))
	return showLink(r, r.View.Named("admin.reset_for", username), hint, path)
}

// showLink answers with the link itself, as a redirect would put its token in an address or a cookie.
func showLink(r *request.Request, title, hint, path string) error {
	r.Response.Header().Set("Cache-Control", "no-store")
	return r.Page(view.LinkPage(r.View, title, hint, path))
}
