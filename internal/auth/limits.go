package auth

import (
	"context"
	"fmt"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/ratelimit"
)

// docs/operator/settings.md lists the rate limits.
var (
	signInsByAddress  = ratelimit.Rule{Name: "sign-in-address", Count: 30, Per: 5 * time.Minute}
	attemptsByAddress = ratelimit.Rule{Name: "attempt-address", Count: 120, Per: 5 * time.Minute} // Each opening of the sign-in page is one.
	guessesBySender   = ratelimit.Rule{Name: "guess-sender", Count: 10, Per: 15 * time.Minute}
	guessesByAll      = ratelimit.Rule{Name: "guess-all", Count: 100, Per: time.Hour} // more than one sender can use up
	signUps           = ratelimit.Rule{Name: "sign-up", Count: 30, Per: time.Hour}
	resetMails        = ratelimit.Rule{Name: "reset-mail", Count: 3, Per: time.Hour}
	confirmationMails = ratelimit.Rule{Name: "confirmation-mail", Count: 10, Per: time.Hour}
)

// limit is a rule, and whose use of it is counted.
type limit struct {
	rule    ratelimit.Rule
	subject string
}

// allow asks the limits in turn, so that a sender who is refused by one uses up none of the rest.
func (s *Service) allow(ctx context.Context, limits ...limit) error {
	for _, l := range limits {
		if err := s.parts.Limiter.Allow(ctx, l.rule, l.subject); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) forgive(ctx context.Context, limits []limit) error {
	for _, l := range limits {
		if err := s.parts.Limiter.Forgive(ctx, l.rule, l.subject); err != nil {
			return err
		}
	}
	return nil
}

// passwordLimits returns the limit on all of a sender's tries, and those on their wrong ones. A device that is or has been
// signed in to the account is counted apart, so no stranger's guesses can stop it, even from the same address.
func (s *Service) passwordLimits(ctx context.Context, c Client, username string) (tries limit, guesses []limit, err error) {
	name := account.UsernameKey(username)
	if c.Viewer.SignedIn() && account.UsernameKey(c.Viewer.Username) == name {
		device := fmt.Sprint("device ", c.Identity.Device)
		return limit{signInsByAddress, device}, []limit{{guessesBySender, device}}, nil
	}
	sender, group := c.Network, "strangers"
	known, err := s.parts.Accounts.KnowsBrowser(ctx, username, c.Browser)
	if known {
		sender, group = "browser "+c.Browser, "browsers" // They share a ceiling too, as a stolen sign-in can make more of them.
	}
	return limit{signInsByAddress, sender}, []limit{{guessesBySender, sender + " " + name}, {guessesByAll, group + " " + name}}, err
}
