package auth

import (
	"context"

	"pastime/internal/platform/fault"
)

// Prove lets the client change its account's ways in for a while, given the password or a passkey's answer to a Challenge.
func (s *Service) Prove(ctx context.Context, c Client, password, passkey string) (err error) {
	defer fault.Wrap(&err, "take a proof")
	if passkey == "" {
		err = s.checkPassword(ctx, c, "password", password)
	} else {
		err = s.checkPasskey(ctx, c, passkey)
	}
	if err != nil {
		return err
	}
	return s.parts.Accounts.NoteProof(ctx, c.Identity)
}

func (s *Service) checkPasskey(ctx context.Context, c Client, answer string) error {
	id, err := s.usedPasskey(ctx, c, ToProve, answer)
	if err == nil && id != c.Viewer.ID {
		return fault.Field("", "proof.not_yours")
	}
	return err
}

// requireProof refuses a field unless it holds the viewer's password, or is empty after a recent proof.
// Being signed in is no proof, as a device may have been left unlocked.
func (s *Service) requireProof(ctx context.Context, c Client, field, password string) error {
	if password != "" {
		return s.checkPassword(ctx, c, field, password)
	}
	ways, err := s.parts.Accounts.Ways(ctx, c.Identity)
	if err == nil && !ways.Proved {
		return fault.Field(field, "proof.needed")
	}
	return err
}

// RemovePassword leaves the viewer's account to its other ways in, after a recent proof.
func (s *Service) RemovePassword(ctx context.Context, c Client) (err error) {
	defer fault.Wrap(&err, "give up a password")
	if err := s.requireProof(ctx, c, "", ""); err != nil {
		return err
	}
	return s.parts.Accounts.RemovePassword(ctx, c.Viewer, s.Offer().Accepted)
}

// RemovePasskey is RemovePassword for a passkey.
func (s *Service) RemovePasskey(ctx context.Context, c Client, id int64) (err error) {
	defer fault.Wrap(&err, "give up a passkey")
	if err := s.requireProof(ctx, c, "", ""); err != nil {
		return err
	}
	return s.parts.Accounts.RemovePasskey(ctx, c.Viewer, id, s.Offer().Accepted)
}

// RemoveLogin is RemovePassword for a login at a provider.
func (s *Service) RemoveLogin(ctx context.Context, c Client, id int64) (err error) {
	defer fault.Wrap(&err, "give up a login")
	if err := s.requireProof(ctx, c, "", ""); err != nil {
		return err
	}
	return s.parts.Accounts.RemoveLogin(ctx, c.Viewer, id, s.Offer().Accepted)
}
