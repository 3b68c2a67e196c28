package web

import (
	"pastime/internal/platform/fault"
	"pastime/views"
	"pastime/web/request"
)

const securityPath = "/settings/account"

func (s *Server) security(r *request.Request) (err error) {
	if !r.Viewer.SignedIn() {
		return fault.ErrSignedOut
	}
	page := views.Security{ThisDevice: r.Identity.Device, CanMail: s.Mailer.Configured()}
	if page.Email, err = s.Accounts.Email(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Devices, err = s.Accounts.Devices(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(views.SecurityPage(r.View, page, r.Form))
}

// checkPassword refuses unless a field holds the viewer's password.
func (s *Server) checkPassword(r *request.Request, field string) error {
	_, err := s.authenticate(r, r.Viewer.Username, r.Value(field))
	if fault.Is(err, fault.Invalid) {
		return fault.Field(field, "account.not_your_password")
	}
	return err
}

// confirmed runs a change once the viewer has given their password in a field, and redraws the page if either is refused.
func (s *Server) confirmed(r *request.Request, field string, change func() error) error {
	err := s.checkPassword(r, field)
	if err == nil {
		err = change()
	}
	return r.Redraw(err, s.security)
}

func (s *Server) changePassword(r *request.Request) error {
	err := s.checkPassword(r, "current_password")
	if err == nil {
		err = s.Accounts.ChangePassword(r.Context(), r.Identity, newPassword(r))
	}
	if _, err := s.unlessRepeated(r, r.Viewer.ID, err); err != nil {
		return r.Redraw(err, s.security)
	}
	return r.Tell("notice.password_changed", securityPath)
}

// deleteAccount is open to anyone, as the first of two taps signs its person out.
func (s *Server) deleteAccount(r *request.Request) error {
	var err error = fault.ErrSignedOut
	if r.Viewer.SignedIn() {
		err = s.checkPassword(r, "delete_password")
	}
	if err == nil {
		err = s.Erase.Delete(r.Context(), r.Viewer, r.Value("once"))
	}
	if err != nil && !s.Erase.Deleted(r.Context(), r.Value("once")) {
		return r.Redraw(err, s.security)
	}
	if err := s.end(r); err != nil {
		return err
	}
	return r.Tell("notice.account_deleted", "/")
}

func (s *Server) signOutDevice(r *request.Request) error {
	if err := s.Accounts.SignOutDevice(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.device_signed_out", securityPath)
}
