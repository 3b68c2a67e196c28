package auth

import (
	"cmp"
	"context"
	"strings"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

// CheckInvitation refuses someone who may not sign up, without using their invitation.
func (s *Service) CheckInvitation(ctx context.Context, invitation string) error {
	return s.parts.Accounts.CheckDoor(ctx, account.Door{Policy: s.policy, Invitation: invitation})
}

// Instead is what someone may sign up with in place of a password.
type Instead struct {
	Passkey string // a browser's answer to a Challenge
	Ticket  string // from an Arrival
}

// SignUp makes an account and signs the client in to it. It reports whether a link to confirm their address is on its way.
func (s *Service) SignUp(ctx context.Context, c Client, form account.SignUp, instead Instead) (g Grant, mailed bool, err error) {
	defer fault.Wrap(&err, "sign up")
	if err := s.parts.Limiter.Allow(ctx, signUps, c.Network); err != nil {
		return g, false, err
	}
	id, err := s.makeAccount(ctx, c, s.complete(form), instead)
	if err != nil {
		return g, false, err
	}
	if g, err = s.grant(ctx, c, id); err != nil || strings.TrimSpace(form.Email) == "" || !s.CanMail() {
		return g, false, err
	}
	return g, true, s.parts.Mailer.RequestConfirmation(ctx, id)
}

// complete adds what the site decides to a form.
func (s *Service) complete(form account.SignUp) account.SignUp {
	form.Door.Policy, form.Timezone = s.policy, cmp.Or(strings.TrimSpace(form.Timezone), s.timezone)
	return form
}

func (s *Service) makeAccount(ctx context.Context, c Client, form account.SignUp, instead Instead) (_ int64, err error) {
	switch {
	case instead.Ticket != "":
		return s.signUpNewcomer(ctx, c, form, instead.Ticket)
	case instead.Passkey != "":
		if form.Passkey, err = s.madePasskey(ctx, c, ToSignUp, instead.Passkey); err != nil {
			return 0, err
		}
		return s.parts.Accounts.SignUp(ctx, form)
	}
	id, err := s.parts.Accounts.SignUp(ctx, form)
	return s.unlessRepeated(ctx, c, account.NewPassword{Password: form.Password, Once: form.Once}, id, err)
}

// signUpNewcomer answers a second tap with the account that the first has made.
func (s *Service) signUpNewcomer(ctx context.Context, c Client, form account.SignUp, ticket string) (int64, error) {
	login, err := s.Newcomer(ctx, c, ticket)
	if err != nil {
		return 0, err
	}
	form.Login = &login
	_, refusal := s.parts.Accounts.SignUp(ctx, form)
	id, err := s.parts.Accounts.ByLogin(ctx, login)
	if err != nil {
		return 0, cmp.Or(refusal, err)
	}
	return id, nil
}
