package account

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/session"
)

// Authenticate returns the id of the account that a username and password open.
func (s *Service) Authenticate(ctx context.Context, username, password string) (_ int64, err error) {
	defer fault.Wrap(&err, "check a password")
	found, err := selectCredentials(ctx, s.db, UsernameKey(username))
	if err != nil && !fault.Is(err, fault.NotFound) {
		return 0, err
	}
	switch matches, err := s.hasher.Matches(ctx, password, found.PasswordHash); {
	case err != nil:
		return 0, err
	case !matches || found.Status == Deleting:
		return 0, fault.Field("password", "account.wrong_password")
	case found.Status != Active:
		return 0, found.Status.refusal("username")
	}
	return found.ID, nil
}

// refusal returns why an account cannot be signed in to, as the fault of a field, or nil if it can.
func (s Status) refusal(field string) error {
	switch s {
	case Active:
		return nil
	case Suspended:
		return fault.Field(field, "account.suspended")
	}
	return fault.ErrNotFound
}

// SignIn adds a device to an account and returns its first refresh token.
func (s *Service) SignIn(ctx context.Context, account int64, userAgent string, lifetime time.Duration) (_ session.Identity, _ session.Token, err error) {
	defer fault.Wrap(&err, "add a device")
	device, err := insertDevice(ctx, s.db, account, deviceLabel(userAgent), lifetime, s.now())
	if err != nil {
		return session.Identity{}, session.Token{}, err
	}
	who := session.Identity{Account: account, Device: device}
	token, err := s.sessions.Issue(ctx, who, lifetime)
	return who, token, err
}

// Refresh uses a refresh token, and returns its owner and, if the browser needs it, its successor.
// A token that no longer works gives fault.ErrSignedOut; a replayed one also signs its device out.
func (s *Service) Refresh(ctx context.Context, token string) (_ session.Identity, _ session.Token, err error) {
	defer fault.Wrap(&err, "use a refresh token")
	who, successor, err := s.sessions.Rotate(ctx, token)
	if err == nil {
		// Redis may have come back with old data, so the device's row has the last word.
		err = touchDevice(ctx, s.db, who, s.now())
	}
	switch {
	case errors.Is(err, session.ErrUnknownToken):
		return session.Identity{}, session.Token{}, fault.ErrSignedOut
	case errors.Is(err, session.ErrReplayedToken), fault.Is(err, fault.NotFound):
		return session.Identity{}, session.Token{}, cmp.Or[error](s.SignOut(ctx, who), fault.ErrSignedOut)
	}
	return who, successor, err
}

// SignOut ends a device's sign-in.
func (s *Service) SignOut(ctx context.Context, who session.Identity) (err error) {
	defer fault.Wrap(&err, "remove a device")
	if err := deleteDevice(ctx, s.db, who); err != nil {
		return err
	}
	return s.sessions.Revoke(context.WithoutCancel(ctx), who.Device)
}
