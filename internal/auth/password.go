package auth

import (
	"context"
	"errors"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// ChangePassword sets a new password, given the current one or a recent proof, and signs out every other device.
func (s *Service) ChangePassword(ctx context.Context, c Client, current string, password account.NewPassword) (err error) {
	defer fault.Wrap(&err, "change a password")
	err = s.requireProof(ctx, c, "current_password", current)
	if err == nil {
		err = s.parts.Accounts.ChangePassword(ctx, c.Identity, password)
	}
	_, err = s.unlessRepeated(ctx, c, password, c.Viewer.ID, err)
	return err
}

// RequestReset has a link mailed for each account with a username or an address. On a site without mail, the admins are asked for one.
func (s *Service) RequestReset(ctx context.Context, c Client, usernameOrEmail string) (err error) {
	defer fault.Wrap(&err, "ask for a reset link")
	if err := text.Required("username", &usernameOrEmail); err != nil {
		return err
	}
	if err := s.allow(ctx, limit{signInsByAddress, c.Network}, limit{resetMails, account.UsernameKey(usernameOrEmail)}); err != nil {
		return err
	}
	if !s.CanMail() {
		return s.askAdmins(ctx, usernameOrEmail)
	}
	return s.parts.Mailer.RequestReset(ctx, usernameOrEmail)
}

// askAdmins tells them at most once a day for each account. Its answer does not say whether there is one.
func (s *Service) askAdmins(ctx context.Context, username string) error {
	id, err := s.parts.Accounts.Find(ctx, username)
	if err != nil {
		return fault.UnlessGone(err)
	}
	return s.parts.Notifications.TellAdmins(ctx, notification.Event{Kind: notification.ResetAsked, Actor: id, Day: day.Of(s.now().UTC())})
}

// Reset uses a link to set a password, signs out every device, and signs the client in.
func (s *Service) Reset(ctx context.Context, c Client, token string, password account.NewPassword) (_ Grant, err error) {
	defer fault.Wrap(&err, "reset a password")
	id, err := s.useResetLink(ctx, c, token, password)
	if id, err = s.unlessRepeated(ctx, c, password, id, err); err != nil {
		return Grant{}, err
	}
	return s.grant(ctx, c, id)
}

// useResetLink also lifts the limits on wrong passwords, which may be why the link was asked for.
func (s *Service) useResetLink(ctx context.Context, c Client, token string, password account.NewPassword) (int64, error) {
	whose, err := s.parts.Accounts.CheckReset(ctx, token)
	if err != nil {
		return 0, err
	}
	_, guesses, err := s.passwordLimits(ctx, c, whose.Username)
	if err != nil {
		return 0, err
	}
	id, err := s.parts.Accounts.Reset(ctx, token, password)
	if err != nil {
		return 0, err
	}
	return id, s.forgive(ctx, append(guesses, limit{guessesBySender, c.Network + " " + account.UsernameKey(whose.Username)}))
}

// unlessRepeated takes the outcome of a form that sets a password. If it was refused only because an earlier tap
// on the same form went through, it returns that account instead.
func (s *Service) unlessRepeated(ctx context.Context, c Client, password account.NewPassword, accountID int64, outcome error) (int64, error) {
	if f, refused := errors.AsType[*fault.Error](outcome); !refused || f.Kind == fault.TooMany || password.Once == "" {
		return accountID, outcome
	}
	if err := s.allow(ctx, limit{signInsByAddress, c.Network}); err != nil {
		return 0, err
	}
	if id, err := s.parts.Accounts.AlreadySet(ctx, password); id != 0 || err != nil {
		return id, err
	}
	return 0, outcome
}

// checkPassword refuses a field unless it holds the viewer's password.
func (s *Service) checkPassword(ctx context.Context, c Client, field, password string) error {
	_, err := s.authenticate(ctx, c, c.Viewer.Username, password)
	if fault.Is(err, fault.Invalid) {
		return fault.Field(field, "account.not_your_password")
	}
	return err
}

// authenticate checks a password within the rate limits. A right one forgives the wrong ones before it.
func (s *Service) authenticate(ctx context.Context, c Client, username, password string) (int64, error) {
	tries, guesses, err := s.passwordLimits(ctx, c, username)
	if err != nil {
		return 0, err
	}
	if err := s.allow(ctx, append([]limit{tries}, guesses...)...); err != nil {
		return 0, err
	}
	id, err := s.parts.Accounts.Authenticate(ctx, username, password)
	if err != nil {
		return 0, err
	}
	return id, s.forgive(ctx, guesses)
}
