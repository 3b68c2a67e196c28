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
	if !h.Auth.CanMail() {
		return r.Redirect("/reset")
	}
	if err := h.Auth.RequestReset(r.Context(), r.Client(), r.Value("username")); err != nil {
		return r.Redraw(err, h.forgotForm)
	}
	return r.Tell("notice.reset_sent", "/login")
}

func (h *Handlers) resetForm(r *request.Request) error {
	username, err := h.Accounts.CheckReset(r.Context(), r.Param("token"))
	if err != nil {
		return r.RedrawFor(fault.NotFound, err, h.forgotForm)
	}
	return r.Page(view.ResetPage(r.View, username, r.Form))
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
