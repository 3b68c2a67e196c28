package clubs

import (
	"cmp"

	"pastime/internal/club"
	"pastime/internal/platform/fault"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) invitation(r *request.Request) error {
	head, err := h.heading(r)
	if err != nil || !head.Organiser {
		return cmp.Or[error](err, fault.ErrNotFound)
	}
	signsUp, err := h.signsUp(r, head.Invitation.Token)
	if err != nil {
		return err
	}
	return r.Page(view.InvitationPage(r.View, head, signsUp, h.ByInvitation && r.Viewer.Admin, r.Form))
}

func (h *Handlers) replaceInvitation(r *request.Request) error {
	terms := club.Terms{Days: *cmp.Or(r.Number("days"), new(0)), Once: r.Value("once")}
	if places := r.Number("places"); places != nil { // Nobody means "any number" by 0.
		r.Refuse(fault.Range("places", places, 1, club.MaxMembers))
		terms.Places = *places
	}
	err := r.Err()
	if err == nil {
		err = h.Clubs.ReplaceInvitation(r.Context(), r.Viewer, r.ID(), terms)
	}
	if err != nil {
		return r.Redraw(err, h.invitation)
	}
	return r.Tell("notice.link_replaced", ui.ClubPath(r.ID())+"/invitation")
}

// signsUp reports whether someone who has no account can make one with a club's link.
func (h *Handlers) signsUp(r *request.Request, token string) (bool, error) {
	err := h.Auth.CheckInvitation(r.Context(), token)
	if fault.Is(err, fault.Forbidden) {
		return false, nil
	}
	return err == nil, err
}

// invite reads where a link leads. On a site for members only, it shows the club to nobody who could not become one.
func (h *Handlers) invite(r *request.Request) (page view.Invite, err error) {
	r.Response.Header().Set("Cache-Control", "no-store")
	page.Token = r.Param("token")
	if page.Club, err = h.Clubs.Invited(r.Context(), r.Viewer, page.Token); err != nil || r.Viewer.SignedIn() {
		return page, err
	}
	if page.SignsUp, err = h.signsUp(r, page.Token); r.View.MembersOnly && !page.SignsUp {
		page.Club = club.Club{}
	}
	return page, err
}

func (h *Handlers) invited(r *request.Request) error {
	switch page, err := h.invite(r); {
	case err != nil:
		return err
	case page.Member:
		return r.Redirect(ui.ClubPath(page.ID))
	default:
		return r.Page(view.InvitePage(r.View, page, r.Form))
	}
}

func (h *Handlers) invitedPicture(r *request.Request) error {
	page, err := h.invite(r)
	switch {
	case err != nil:
		return err
	case page.ID == 0:
		return fault.ErrSignedOut
	}
	return h.sendPicture(r, page.About)
}

func (h *Handlers) accept(r *request.Request) error {
	if !r.Viewer.SignedIn() {
		return r.Redirect(ui.LoginPath(ui.JoinPath(r.Param("token"))))
	}
	id, err := h.Clubs.Accept(r.Context(), r.Viewer, r.Param("token"))
	if err != nil {
		return r.Redraw(err, h.invited)
	}
	return r.Tell("notice.club_joined", ui.ClubPath(id))
}
