package auth

import (
	"context"
	"crypto/rand"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/session"
)

// SignIn signs a client in with a password, in place of whoever was signed in on it.
func (s *Service) SignIn(ctx context.Context, c Client, username, password string) (_ Grant, err error) {
	defer fault.Wrap(&err, "sign in")
	id, err := s.authenticate(ctx, c, username, password)
	if err != nil {
		return Grant{}, err
	}
	return s.grant(ctx, c, id)
}

// Refresh signs a client in again with its refresh token. One that no longer works gives fault.ErrSignedOut.
func (s *Service) Refresh(ctx context.Context, c Client, token string) (_ Grant, err error) {
	defer fault.Wrap(&err, "renew a sign-in")
	who, successor, err := s.parts.Accounts.Refresh(ctx, token)
	if err != nil {
		return Grant{}, err
	}
	return s.withBrowser(ctx, c, Grant{Identity: who, RefreshToken: successor})
}

// SignOut ends the client's sign-in, if it has one.
func (s *Service) SignOut(ctx context.Context, c Client) (err error) {
	defer fault.Wrap(&err, "sign out")
	if c.Identity == (session.Identity{}) {
		return nil
	}
	defer s.parts.Notifications.Nudge(ctx, c.Identity.Account) // Its open pages then find that they are signed out.
	return s.parts.Accounts.SignOut(ctx, c.Identity)
}

// grant makes the client a new device of an account.
func (s *Service) grant(ctx context.Context, c Client, accountID int64) (Grant, error) {
	if err := s.SignOut(ctx, c); err != nil {
		return Grant{}, err
	}
	lifetime := session.UsualLifetime
	if c.Remember {
		lifetime = session.LongLifetime
	}
	who, token, err := s.parts.Accounts.SignIn(ctx, accountID, c.UserAgent, lifetime)
	if err != nil {
		return Grant{}, err
	}
	return s.withBrowser(ctx, c, Grant{Identity: who, RefreshToken: token})
}

// withBrowser gives the client a browser token, or renews the one that it has.
func (s *Service) withBrowser(ctx context.Context, c Client, g Grant) (Grant, error) {
	g.Browser = secretLike(c.Browser)
	return g, s.parts.Accounts.RememberBrowser(ctx, g.Identity.Account, g.Browser)
}

// secretLike returns the secret that a browser brought, if it may be one of the site's own, and otherwise a new one.
func secretLike(brought string) string {
	if fresh := rand.Text(); len(brought) != len(fresh) {
		return fresh
	}
	return brought
}
