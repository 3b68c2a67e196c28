package account

import (
	"context"
	"fmt"
	"time"

	"pastime/internal/platform/postgres"
)

// A browser that has signed in keeps a token, by which the limits on wrong passwords tell it from a stranger's.
// The token opens nothing. An account remembers the latest few.
const (
	BrowserLifetime = 400 * 24 * time.Hour // the longest that browsers keep a cookie
	maxBrowsers     = 50
)

// RememberBrowser notes that the browser with a token is signed in to an account.
func (s *Service) RememberBrowser(ctx context.Context, accountID int64, token string) error {
	err := postgres.Exec(ctx, s.db, `
		WITH forgotten AS (
			DELETE FROM known_browsers WHERE account_id = $1 AND token_hash IN (
				SELECT token_hash FROM known_browsers WHERE account_id = $1 AND token_hash <> $2 ORDER BY seen_at DESC OFFSET $4))
		INSERT INTO known_browsers VALUES ($1, $2, $3) ON CONFLICT (account_id, token_hash) DO UPDATE SET seen_at = $3`,
		accountID, tokenHash(token), s.now(), maxBrowsers-1)
	if err != nil {
		return fmt.Errorf("remember a browser: %w", err)
	}
	return nil
}

// KnowsBrowser reports whether the browser with a token has been signed in to the account with a username.
func (s *Service) KnowsBrowser(ctx context.Context, username, token string) (bool, error) {
	known, err := postgres.Value[bool](ctx, s.db, `
		SELECT EXISTS (SELECT FROM known_browsers b JOIN accounts a ON a.id = b.account_id
			WHERE a.username_key = $1 AND b.token_hash = $2 AND b.seen_at > $3)`,
		UsernameKey(username), tokenHash(token), s.now().Add(-BrowserLifetime))
	if err != nil {
		return false, fmt.Errorf("look up a browser: %w", err)
	}
	return known, nil
}
