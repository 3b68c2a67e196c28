package auth

import (
	"context"
	"strings"

	"pastime/internal/account"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/rediskey"
)

// ChangeEmail gives the viewer's account another address, or none, given their password or a recent proof.
// It reports whether a link to confirm the address is on its way.
func (s *Service) ChangeEmail(ctx context.Context, c Client, password, email string, version edit.Version) (mailed bool, err error) {
	defer fault.Wrap(&err, "ask for a new address")
	if err := s.requireProof(ctx, c, "email_password", password); err != nil {
		return false, err
	}
	if strings.TrimSpace(email) != "" {
		if err := s.allow(ctx, limit{confirmationMails, rediskey.ID(c.Viewer.ID)}); err != nil {
			return false, err
		}
	}
	waits, err := s.parts.Mailer.SetEmail(ctx, c.Viewer, email, version)
	return waits && s.CanMail(), err
}

// ResendConfirmation mails another link to the viewer's unconfirmed address, and reports whether they have one to mail.
func (s *Service) ResendConfirmation(ctx context.Context, viewer account.Viewer) (mailed bool, err error) {
	defer fault.Wrap(&err, "resend a confirmation")
	email, err := s.parts.Accounts.Email(ctx, viewer)
	if err != nil || email.Unconfirmed == "" || !s.CanMail() {
		return false, err
	}
	if err := s.allow(ctx, limit{confirmationMails, rediskey.ID(viewer.ID)}); err != nil {
		return false, err
	}
	return true, s.parts.Mailer.RequestConfirmation(ctx, viewer.ID)
}
