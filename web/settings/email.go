package settings

import (
	"pastime/internal/platform/fault"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) changeEmail(r *request.Request) error {
	switch mailed, err := h.Auth.ChangeEmail(r.Context(), r.Client(), r.Value("email_password"), r.Value("email"), r.Version()); {
	case err != nil:
		return r.Redraw(err, h.security)
	case mailed:
		return r.Tell("notice.confirmation_sent", ui.SecurityPath)
	}
	return r.Tell("notice.saved", ui.SecurityPath)
}

func (h *Handlers) resendConfirmation(r *request.Request) error {
	switch mailed, err := h.Auth.ResendConfirmation(r.Context(), r.Viewer); {
	case err != nil:
		return r.Redraw(err, h.security)
	case mailed:
		return r.Tell("notice.confirmation_sent", ui.SecurityPath)
	}
	return r.Done(ui.SecurityPath) // The page was out of date.
}

// confirmEmail is where the mailed link leads. It takes the account's sign-in, so a mail scanner's visit does nothing.
func (h *Handlers) confirmEmail(r *request.Request) error {
	if err := h.Accounts.ConfirmEmail(r.Context(), r.Viewer, r.Param("token")); err != nil {
		return r.RedrawFor(fault.NotFound, err, h.security)
	}
	return r.Tell("notice.email_confirmed", ui.SecurityPath)
}
