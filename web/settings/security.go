package settings

import (
	"pastime/internal/platform/fault"
	view "pastime/views/settings"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) security(r *request.Request) (err error) {
	if !r.Viewer.SignedIn() {
		return fault.ErrSignedOut
	}
	page := view.Security{ThisDevice: r.Identity.Device, CanMail: h.Auth.CanMail(), Offer: h.Auth.Offer(), Renaming: r.ID()}
	if page.Ways, err = h.Accounts.Ways(r.Context(), r.Identity); err != nil {
		return err
	}
	if page.Email, err = h.Accounts.Email(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Connected, err = h.Accounts.Connected(r.Context(), r.Viewer.ID); err != nil {
		return err
	}
	if page.Devices, err = h.Accounts.Devices(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(view.SecurityPage(r.View, page, r.Form))
}

func (h *Handlers) changePassword(r *request.Request) error {
	if err := h.Auth.ChangePassword(r.Context(), r.Client(), r.Value("current_password"), r.NewPassword()); err != nil {
		return r.Redraw(err, h.security)
	}
	return r.Tell("notice.password_changed", ui.SecurityPath)
}

// deleteAccount is open to anyone, as the first of two taps signs its person out.
func (h *Handlers) deleteAccount(r *request.Request) error {
	if err := h.Auth.DeleteAccount(r.Context(), r.Client(), r.Value("delete_password"), r.Value("once")); err != nil {
		return r.Redraw(err, h.security)
	}
	if err := r.ClearCookies(); err != nil {
		return err
	}
	return r.Tell("notice.account_deleted", "/")
}

func (h *Handlers) signOutDevice(r *request.Request) error {
	if err := h.Accounts.SignOutDevice(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.device_signed_out", ui.SecurityPath)
}
