package signin

import (
	"pastime/internal/auth"
	view "pastime/views/signin"
	"pastime/web/request"
)

func (h *Handlers) signInForm(r *request.Request) error {
	if r.Viewer.SignedIn() && !r.Writes() {
		return r.Done("/")
	}
	return r.Page(view.SignInPage(r.View, h.Auth.Offer(), r.Form))
}

func (h *Handlers) signIn(r *request.Request) error {
	grant, err := h.grant(r)
	if err != nil {
		return r.Redraw(err, h.signInForm)
	}
	if err := r.SignIn(grant); err != nil {
		return err
	}
	return r.Done("/")
}

func (h *Handlers) grant(r *request.Request) (auth.Grant, error) {
	if answer := r.Value("passkey"); answer != "" {
		return h.Auth.SignInWithPasskey(r.Context(), r.Client(), answer)
	}
	return h.Auth.SignIn(r.Context(), r.Client(), r.Value("username"), r.Value("password"))
}

func (h *Handlers) signOut(r *request.Request) error {
	if err := h.Auth.SignOut(r.Context(), r.Client()); err != nil {
		return err
	}
	if err := r.ClearCookies(); err != nil {
		return err
	}
	return r.Tell("notice.signed_out", "/")
}
