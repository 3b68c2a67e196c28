package auth

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"

	"github.com/go-webauthn/webauthn/webauthn"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

// Challenge returns the options, as JSON, with which a browser makes or uses a passkey. Only ToSignUp reads the form.
func (s *Service) Challenge(ctx context.Context, c Client, purpose Purpose, form account.SignUp) (_ json.RawMessage, err error) {
	defer fault.Wrap(&err, "make a challenge for a passkey")
	if s.passkeys == nil {
		return nil, fault.ErrNotFound
	}
	if err := s.mayBegin(ctx, c, purpose); err != nil {
		return nil, err
	}
	h, err := s.holderFor(ctx, c, purpose, form)
	if err != nil {
		return nil, err
	}
	options, asked, err := s.ask(purpose, h)
	if err != nil {
		return nil, err
	}
	return options, s.keep(ctx, c, attempt{Errand: Errand{Purpose: purpose}, Challenge: asked}, "passkey", asked.Challenge)
}

func (s *Service) holderFor(ctx context.Context, c Client, purpose Purpose, form account.SignUp) (h holder, err error) {
	h = holder{handle: []byte(rand.Text()), name: c.Viewer.Username}
	switch purpose {
	case ToSignIn:
		return h, nil
	case ToSignUp:
		h.name, err = s.parts.Accounts.CheckSignUp(ctx, s.complete(form))
		return h, err
	}
	ways, err := s.parts.Accounts.Ways(ctx, c.Identity)
	if purpose == ToAdd && len(ways.Passkeys) >= account.MaxPasskeys {
		return h, fault.Limit("", "passkey.too_many", account.MaxPasskeys)
	}
	for _, p := range ways.Working(s.Offer().Accepted).Passkeys {
		h = h.with(p.Credential)
	}
	return h, err
}

func (s *Service) ask(purpose Purpose, h holder) (json.RawMessage, *webauthn.SessionData, error) {
	known := h.credentials.CredentialDescriptors()
	if purpose == ToSignUp || purpose == ToAdd {
		creation, asked, err := s.passkeys.BeginRegistration(h, webauthn.WithExclusions(known))
		options, encodeErr := json.Marshal(creation)
		return options, asked, errors.Join(err, encodeErr)
	}
	assertion, asked, err := s.passkeys.BeginDiscoverableLogin(webauthn.WithAllowedCredentials(known))
	options, encodeErr := json.Marshal(assertion)
	if asked != nil {
		asked.AllowedCredentialIDs = nil // They only help the browser to choose. Prove checks whose passkey has answered.
	}
	return options, asked, errors.Join(err, encodeErr)
}

// SignInWithPasskey is SignIn for a browser's answer to a Challenge.
func (s *Service) SignInWithPasskey(ctx context.Context, c Client, answer string) (_ Grant, err error) {
	defer fault.Wrap(&err, "sign in with a passkey")
	id, err := s.usedPasskey(ctx, c, ToSignIn, answer)
	if err != nil {
		return Grant{}, err
	}
	return s.grant(ctx, c, id)
}

// AddPasskey gives the viewer's account the passkey in a browser's answer. Its Challenge has taken their proof.
func (s *Service) AddPasskey(ctx context.Context, c Client, answer string) (err error) {
	defer fault.Wrap(&err, "take a new passkey")
	made, err := s.madePasskey(ctx, c, ToAdd, answer)
	if err != nil {
		return err
	}
	return s.parts.Accounts.AddPasskey(ctx, c.Viewer, *made)
}
