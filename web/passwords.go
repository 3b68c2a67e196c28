package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"github.com/gorilla/sessions"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ratelimit"
	"pastime/web/request"
)

const browserCookie = "pastime_browser"

// allowance is a rate limit, and whose use of it.
type allowance struct {
	rule    ratelimit.Rule
	subject string
}

// authenticate checks a password within the rate limits. A right one forgives the wrong ones before it.
func (s *Server) authenticate(r *request.Request, username, password string) (int64, error) {
	ctx := r.Context()
	tries, guesses, err := s.passwordLimits(r, username)
	if err != nil {
		return 0, err
	}
	for _, limit := range append([]allowance{tries}, guesses...) { // In turn, so that a guesser who is refused uses up no more.
		if err := s.Limiter.Allow(ctx, limit.rule, limit.subject); err != nil {
			return 0, err
		}
	}
	id, err := s.Accounts.Authenticate(ctx, username, password)
	if err != nil {
		return 0, err
	}
	return id, s.forgive(r, guesses)
}

func newPassword(r *request.Request) account.NewPassword {
	return account.NewPassword{Password: r.Value("password"), Once: r.Value("once")}
}

// unlessRepeated takes the outcome of a form that sets a password. If it was refused only because an earlier tap
// on the same form went through, it returns that account instead.
func (s *Server) unlessRepeated(r *request.Request, accountID int64, outcome error) (int64, error) {
	if f, refused := errors.AsType[*fault.Error](outcome); !refused || f.Kind == fault.TooMany || r.Value("once") == "" {
		return accountID, outcome
	}
	if err := s.Limiter.Allow(r.Context(), signInsByAddress, network(r)); err != nil {
		return 0, err
	}
	if id, err := s.Accounts.AlreadySet(r.Context(), newPassword(r)); id != 0 || err != nil {
		return id, err
	}
	return 0, outcome
}

func (s *Server) forgive(r *request.Request, guesses []allowance) error {
	for _, limit := range guesses {
		if err := s.Limiter.Forgive(r.Context(), limit.rule, limit.subject); err != nil {
			return err
		}
	}
	return nil
}

// passwordLimits returns the limit on all of a sender's tries, and those on their wrong ones. A device that is or has been
// signed in to the account is counted apart, so no stranger's guesses can stop it, even from the same address.
func (s *Server) passwordLimits(r *request.Request, username string) (tries allowance, guesses []allowance, err error) {
	name := account.UsernameKey(username)
	if r.Viewer.SignedIn() && account.UsernameKey(r.Viewer.Username) == name {
		device := fmt.Sprint("device ", r.Identity.Device)
		return allowance{signInsByAddress, device}, []allowance{{guessesBySender, device}}, nil
	}
	sender, crowd := network(r), "strangers"
	known, err := s.Accounts.KnowsBrowser(r.Context(), username, browserToken(r))
	if known {
		sender, crowd = "browser "+browserToken(r), "browsers" // They share a ceiling too, as a stolen sign-in can make more of them.
	}
	return allowance{signInsByAddress, sender}, []allowance{{guessesBySender, sender + " " + name}, {guessesByAll, crowd + " " + name}}, err
}

func browserToken(r *request.Request) string {
	cookie, err := r.HTTP.Cookie(browserCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// rememberBrowser gives a signed-in browser a token, or renews the one that it has. Signing out leaves it.
func (s *Server) rememberBrowser(r *request.Request, accountID int64) error {
	token, fresh := browserToken(r), rand.Text()
	if len(token) != len(fresh) {
		token = fresh
	}
	http.SetCookie(r.Response, sessions.NewCookie(browserCookie, token, s.Sessions.CookieOptions(account.BrowserLifetime)))
	return s.Accounts.RememberBrowser(r.Context(), accountID, token)
}
