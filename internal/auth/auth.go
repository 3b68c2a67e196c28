// Package auth is every action that takes a password, a passkey, a provider's word or a mailed link, within the limits on guessing.
package auth

import (
	"log/slog"
	"slices"

	"github.com/go-webauthn/webauthn/webauthn"

	"pastime/internal/account"
	"pastime/internal/erase"
	"pastime/internal/notification"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/openid"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/session"
)

// Client is the browser or program behind a request.
type Client struct {
	Viewer    account.Viewer
	Identity  session.Identity // zero if it is signed out
	Network   string           // its address, or its /64
	Browser   string           // the token from an earlier Grant, if it has one
	UserAgent string
	Remember  bool   // It asks to be kept signed in.
	Binding   string // the secret that ties a visit to a provider to this browser, if it has one
}

// Grant is a sign-in, for the client to keep.
type Grant struct {
	Identity     session.Identity
	RefreshToken session.Token // empty if the client already has a later one
	Browser      string        // opens nothing, and outlasts signing out
}

// Parts is what signing in reaches.
type Parts struct {
	Accounts      *account.Service
	Mailer        *account.Mailer
	Erase         *erase.Service
	Notifications *notification.Service
	Limiter       *ratelimit.Limiter
	Redis         *rediskey.Redis
}

// Service signs people up, in and out, and changes how their accounts are reached.
type Service struct {
	parts     Parts
	policy    string
	timezone  string
	passkeys  *webauthn.WebAuthn // nil if the site's address allows none
	providers []openid.Client
	now       day.Clock
	log       *slog.Logger
}

// New returns the service.
func New(parts Parts, settings config.Config, now day.Clock, log *slog.Logger) *Service {
	s := &Service{parts: parts, policy: settings.Signup, timezone: settings.Timezone, passkeys: relyingParty(settings.PasskeyOrigin()), now: now, log: log}
	for _, p := range settings.Providers {
		s.providers = append(s.providers, openid.Client{Provider: p, Now: now})
	}
	return s
}

// Offer is the ways in that the site has besides passwords.
type Offer struct {
	PasskeyOrigin string // the address at which passkeys work; empty if they do not
	Providers     []Provider
	account.Accepted
}

// Provider is an OpenID Connect provider, as pages know it.
type Provider struct{ Key, Label, Issuer string }

// Label returns the name of the provider at an address, or the address if the site no longer has it.
func (o Offer) Label(issuer string) string {
	if i := slices.Index(o.Issuers, issuer); i >= 0 {
		return o.Providers[i].Label
	}
	return issuer
}

// Offer returns the ways in that the site has besides passwords.
func (s *Service) Offer() (o Offer) {
	if s.passkeys != nil {
		o.PasskeyOrigin, o.PasskeyHost = s.passkeys.Config.RPOrigins[0], s.passkeys.Config.RPID
	}
	for _, p := range s.providers {
		o.Providers, o.Issuers = append(o.Providers, Provider{p.Key, p.Label, p.Issuer}), append(o.Issuers, p.Issuer)
	}
	return o
}

// CanMail reports whether the site can send links by mail.
func (s *Service) CanMail() bool { return s.parts.Mailer.Configured() }
