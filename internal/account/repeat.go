package account

import (
	"context"
	"fmt"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// A form that set a password may be sent again for this long, by someone who got no answer.
const repeatWindow = 15 * time.Minute

// NewPassword is a password that a form sets.
type NewPassword struct {
	Password   string
	Disconnect bool   // Its tokens and its calendar's address go too, and its webhooks are turned off.
	Once       string // the key that the form was drawn with, if any
}

func (p NewPassword) key() once.Key[int64] { return once.Of[int64](repeatWindow, "password", p.Once) }

func (p NewPassword) use(ctx context.Context, tx *postgres.Tx, accountID int64, now time.Time) error {
	if p.Once == "" {
		return nil
	}
	return p.key().Use(ctx, tx, accountID, accountID, now)
}

// AlreadySet returns the account whose password this very form has just set, or 0. A second tap is refused because
// of what the first did, so the caller asks this before it shows a refusal. The key alone opens nothing.
func (s *Service) AlreadySet(ctx context.Context, p NewPassword) (int64, error) {
	id, err := p.key().Result(ctx, s.db, s.now())
	var hash string
	if err == nil {
		hash, err = selectPasswordHash(ctx, s.db, id)
	}
	if fault.Is(err, fault.NotFound) {
		return 0, nil
	} else if err != nil {
		return 0, fmt.Errorf("look for an earlier sending of a form: %w", err)
	}
	if matches, err := s.hasher.Matches(ctx, p.Password, hash); err != nil || !matches {
		return 0, err
	}
	return id, nil
}
