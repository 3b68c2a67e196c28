package web

import (
	"errors"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) forgotForm(r *request.Request) error {
	return r.Page(views.ForgotPage(r.View, s.Mailer.Configured(), r.Form))
}

func (s *Server) forgot(r *request.Request) error {
	if !s.Mailer.Configured() {
		return r.Redirect("/reset")
	}
	name := r.Value("username")
	if err := s.allowReset(r, &name); err != nil {
		return r.Redraw(err, s.forgotForm)
	}
	if err := s.Mailer.RequestReset(r.Context(), name); err != nil {
		return err
	}
	return r.Tell("notice.reset_sent", "/login")
}

// allowReset asks the limits in turn, so that a sender who is refused uses up nobody's mails.
func (s *Server) allowReset(r *request.Request, name *string) error {
	if err := text.Required("username", name); err != nil {
		return err
	}
	if err := s.Limiter.Allow(r.Context(), signInsByAddress, network(r)); err != nil {
		return err
	}
	return s.Limiter.Allow(r.Context(), resetMails, account.UsernameKey(*name))
}

func (s *Server) resetForm(r *request.Request) error {
	username, err := s.Accounts.CheckReset(r.Context(), r.Param("token"))
	if err != nil {
		return redrawDead(r, err, s.forgotForm)
	}
	return r.Page(views.ResetPage(r.View, username, r.Form))
}

// redrawDead answers a link that no longer works with the page on which to get another.
func redrawDead(r *request.Request, err error, page request.Handler) error {
	f, refused := errors.AsType[*fault.Error](err)
	if !refused || f.Kind != fault.NotFound {
		return err
	}
	r.Fail(f)
	r.Form.Fault = f
	return page(r)
}

func (s *Server) reset(r *request.Request) error {
	id, err := s.useResetLink(r)
	if id, err = s.unlessRepeated(r, id, err); err != nil {
		return redrawDead(r, r.Redraw(err, s.resetForm), s.forgotForm)
	}
	if err := s.begin(r, id); err != nil {
		return err
	}
	return r.Tell("notice.password_changed", "/")
}

// useResetLink also lifts the limits on wrong passwords, which may be why the link was asked for.
func (s *Server) useResetLink(r *request.Request) (int64, error) {
	username, err := s.Accounts.CheckReset(r.Context(), r.Param("token"))
	if err != nil {
		return 0, err
	}
	_, guesses, err := s.passwordLimits(r, username)
	if err != nil {
		return 0, err
	}
	id, err := s.Accounts.Reset(r.Context(), r.Param("token"), newPassword(r))
	if err != nil {
		return 0, err
	}
	return id, s.forgive(r, append(guesses, allowance{guessesBySender, network(r) + " " + account.UsernameKey(username)}))
}
