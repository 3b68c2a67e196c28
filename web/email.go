package web

import (
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/rediskey"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) changeEmail(r *request.Request) error {
	return s.confirmed(r, "email_password", func() error {
		if strings.TrimSpace(r.Value("email")) != "" {
			if err := s.Limiter.Allow(r.Context(), confirmationMails, rediskey.ID(r.Viewer.ID)); err != nil {
				return err
			}
		}
		waits, err := s.Mailer.SetEmail(r.Context(), r.Viewer, r.Value("email"), r.Version())
		switch {
		case err != nil:
			return err
		case waits && s.Mailer.Configured():
			return r.Tell("notice.confirmation_sent", securityPath)
		}
		return r.Tell("notice.saved", securityPath)
	})
}

func (s *Server) resendConfirmation(r *request.Request) error {
	email, err := s.Accounts.Email(r.Context(), r.Viewer)
	if err != nil {
		return err
	} else if email.Unconfirmed == "" || !s.Mailer.Configured() { // The page was out of date.
		return r.Done(securityPath)
	}
	if err := s.Limiter.Allow(r.Context(), confirmationMails, rediskey.ID(r.Viewer.ID)); err != nil {
		return r.Redraw(err, s.security)
	}
	if err := s.Mailer.RequestConfirmation(r.Context(), r.Viewer.ID); err != nil {
		return err
	}
	return r.Tell("notice.confirmation_sent", securityPath)
}

// confirmEmail is where the mailed link leads. It takes the account's sign-in, so a mail scanner's visit does nothing.
func (s *Server) confirmEmail(r *request.Request) error {
	if err := s.Accounts.ConfirmEmail(r.Context(), r.Viewer, r.Param("token")); err != nil {
		return redrawDead(r, err, s.security)
	}
	return r.Tell("notice.email_confirmed", securityPath)
}

func (s *Server) unsubscribeForm(r *request.Request) error {
	if _, err := s.Accounts.ByUnsubscribeToken(r.Context(), r.Param("token")); err != nil {
		return deadUnsubscribe(err)
	}
	return r.Page(views.UnsubscribePage(r.View, false))
}

// unsubscribe is also what a mail program posts to, with no cookies. RFC 8058 forbids it a redirect.
func (s *Server) unsubscribe(r *request.Request) error {
	if err := s.Reminders.Unsubscribe(r.Context(), r.Param("token")); err != nil {
		return deadUnsubscribe(err)
	}
	return r.Page(views.UnsubscribePage(r.View, true))
}

func deadUnsubscribe(err error) error {
	if fault.Is(err, fault.NotFound) {
		return &fault.Error{Kind: fault.NotFound, Message: "unsubscribe.dead"}
	}
	return err
}
