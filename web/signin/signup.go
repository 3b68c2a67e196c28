package signin

import (
	"errors"

	"pastime/internal/account"
	"pastime/internal/auth"
	"pastime/internal/platform/fault"
	view "pastime/views/signin"
	"pastime/web/request"
)

func (h *Handlers) signUpForm(r *request.Request) error {
	if r.Viewer.SignedIn() && !r.Writes() {
		return r.Done("/")
	}
	if err := h.Auth.CheckInvitation(r.Context(), r.Value("invitation")); err != nil {
		return err
	}
	if !r.Writes() {
		r.Form = r.Form.Or("remember", "on")
	}
	if r.Value("ticket") != "" {
		login, err := h.Auth.Newcomer(r.Context(), r.Client(), r.Value("ticket"))
		if err == nil {
			return r.Page(view.NewcomerPage(r.View, h.Auth.Offer().Label(login.Issuer), r.Form.Or("username", account.UsernameLike(login.Name))))
		}
		var stale bool
		if r.Form.Fault, stale = errors.AsType[*fault.Error](err); !stale {
			return err
		}
	}
	return r.Page(view.SignUpPage(r.View, h.Auth.Offer(), r.Form))
}

func signUpOf(r *request.Request) account.SignUp {
	return account.SignUp{
		Username: r.Value("username"), Password: r.Value("password"), Email: r.Value("email"), Timezone: r.Value("timezone"),
		Language: r.View.Language, Door: account.Door{Invitation: r.Value("invitation")}, Once: r.Value("once"),
	}
}

func (h *Handlers) signUp(r *request.Request) error {
	grant, mailed, err := h.Auth.SignUp(r.Context(), r.Client(), signUpOf(r), auth.Instead{Passkey: r.Value("passkey"), Ticket: r.Value("ticket")})
	if err != nil {
		return r.Redraw(err, h.signUpForm)
	}
	if err := r.SignIn(grant); err != nil {
		return err
	}
	if mailed {
		r.Notice("notice.confirmation_sent")
	}
	return r.Done("/hobbies/new")
}
