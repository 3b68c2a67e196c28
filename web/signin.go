package web

import (
	"cmp"
	"strings"

	"pastime/internal/account"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) signUpForm(r *request.Request) error {
	if r.Viewer.SignedIn() && !r.Writes() {
		return r.Done("/")
	}
	if err := s.Accounts.CheckDoor(r.Context(), s.door(r)); err != nil {
		return err
	}
	return r.Page(views.SignUpPage(r.View, r.Form))
}

func (s *Server) door(r *request.Request) account.Door {
	return account.Door{Policy: s.Config.Signup, Invitation: r.Value("invitation")}
}

func (s *Server) signUp(r *request.Request) error {
	if err := s.Limiter.Allow(r.Context(), signUps, network(r)); err != nil {
		return r.Redraw(err, s.signUpForm)
	}
	id, err := s.Accounts.SignUp(r.Context(), account.SignUp{
		Username: r.Value("username"), Password: r.Value("password"), Email: r.Value("email"), Door: s.door(r),
		Timezone: cmp.Or(strings.TrimSpace(r.Value("timezone")), s.Config.Timezone), Language: r.View.Language, Once: r.Value("once"),
	})
	if id, err = s.unlessRepeated(r, id, err); err != nil {
		return r.Redraw(err, s.signUpForm)
	}
	if err := s.begin(r, id); err != nil {
		return err
	}
	if strings.TrimSpace(r.Value("email")) == "" || !s.Mailer.Configured() {
		return r.Done("/hobbies/new")
	}
	if err := s.Mailer.RequestConfirmation(r.Context(), id); err != nil {
		return err
	}
	return r.Tell("notice.confirmation_sent", "/hobbies/new")
}

func (s *Server) signInForm(r *request.Request) error {
	if r.Viewer.SignedIn() && !r.Writes() {
		return r.Done("/")
	}
	return r.Page(views.SignInPage(r.View, r.Form))
}

func (s *Server) signIn(r *request.Request) error {
	id, err := s.authenticate(r, r.Value("username"), r.Value("password"))
	if err != nil {
		return r.Redraw(err, s.signInForm)
	}
	if err := s.begin(r, id); err != nil {
		return err
	}
	return r.Done("/")
}

func (s *Server) signOut(r *request.Request) error {
	if err := s.end(r); err != nil {
		return err
	}
	return r.Tell("notice.signed_out", "/")
}
