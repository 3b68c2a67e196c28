package signin

import (
	"pastime/internal/platform/fault"
	view "pastime/views/signin"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) forgotForm(r *request.Request) error {
	return r.Page(view.ForgotPage(r.View, h.Auth.CanMail(), r.Form))
}

func (h *Handlers) forgot(r *request.Request) error {
	if err := h.Auth.RequestReset(r.Context(), r.Client(), r.Value("username")); err != nil {
		return r.Redraw(err, h.forgotForm)
	}
	return r.Tell(ui.Either(h.Auth.CanMail(), "notice.reset_sent", "notice.reset_asked"), "/login")
}

func (h *Handlers) resetForm(r *request.Request) error {
	whose, err := h.Accounts.CheckReset(r.Context(), r.Param("token"))
	if err != nil {
		return r.RedrawFor(fault.NotFound, err, h.forgotForm)
	}
	connected, err := h.Accounts.Connected(r.Context(), whose.ID)
	if err != nil {
		return err
	}
	return r.Page(view.ResetPage(r.View, whose.Username, connected, r.Form))
}

func (h *Handlers) reset(r *request.Request) error {
	grant, err := h.Auth.Reset(r.Context(), r.Client(), r.Param("token"), r.NewPassword())
	if err != nil {
		return r.RedrawFor(fault.NotFound, r.Redraw(err, h.resetForm), h.forgotForm)
	}
	if err := r.SignIn(grant); err != nil {
		return err
	}
	switch ways, err := h.Accounts.Ways(r.Context(), grant.Identity); {
	case err != nil:
		return err
	case ways.Count() > 1: // Whoever made the reset necessary may have added one.
		return r.Tell("notice.check_ways", ui.SecurityPath)
	}
	return r.Tell("notice.password_changed", "/")
}
