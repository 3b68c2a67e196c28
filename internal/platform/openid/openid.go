// Package openid asks an OpenID Connect provider who someone is, by the code flow with PKCE and a nonce.
// It keeps nothing, so a provider that was down, or has changed its keys, works again with the next visit.
package openid

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// Timeout bounds all the calls of one step.
const Timeout = 8 * time.Second

const (
	maxSubject = 255 // as the specification says
	clockSkew  = 2 * time.Minute
)

// ErrNotFresh says that the provider was told to check the person again, and relied on an earlier sign-in.
var ErrNotFresh = errors.New("the provider did not check the person again")

// Client talks to one provider.
type Client struct {
	config.Provider
	Now day.Clock
}

// Visit is what the site must remember, and keep secret, while someone is at the provider.
type Visit struct {
	Nonce, Verifier string
	FreshSince      time.Time // if set, a sign-in at the provider from before it will not do
}

// Person is who the provider says that someone is.
type Person struct {
	Subject string
	Name    string // may be empty, and may change
}

// Begin returns the address to send someone to. With again, the provider is told to ask who they are, even if it knows the browser.
func (c Client) Begin(ctx context.Context, state string, again bool) (string, Visit, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	found, err := c.discover(ctx)
	if err != nil {
		return "", Visit{}, err
	}
	visit := Visit{Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier()}
	options := []oauth2.AuthCodeOption{oidc.Nonce(visit.Nonce), oauth2.S256ChallengeOption(visit.Verifier)}
	if again {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"), oauth2.SetAuthURLParam("max_age", "0"))
	}
	return found.oauth.AuthCodeURL(state, options...), visit, nil
}

// Finish exchanges the code that someone came back with for who they are.
func (c Client) Finish(ctx context.Context, visit Visit, code string) (Person, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	found, err := c.discover(ctx)
	if err != nil {
		return Person{}, err
	}
	tokens, err := found.oauth.Exchange(ctx, code, oauth2.VerifierOption(visit.Verifier))
	if err != nil {
		return Person{}, fmt.Errorf("exchange the code: %w", err)
	}
	signed, _ := tokens.Extra("id_token").(string) // Verify refuses an empty one.
	token, err := found.Verifier(&oidc.Config{ClientID: c.ClientID, Now: c.Now}).Verify(ctx, signed)
	if err != nil {
		return Person{}, fmt.Errorf("verify the ID token: %w", err)
	}
	return c.personIn(token, visit)
}

// personIn makes the checks that Verify leaves to its caller.
func (c Client) personIn(token *oidc.IDToken, visit Visit) (Person, error) {
	var claims struct {
		Party    string  `json:"azp"`
		AuthTime float64 `json:"auth_time"`
		Username string  `json:"preferred_username"`
		Name     string  `json:"name"`
	}
	switch err := token.Claims(&claims); {
	case err != nil:
		return Person{}, fmt.Errorf("read the ID token: %w", err)
	case token.Nonce != visit.Nonce, cmp.Or(claims.Party, c.ClientID) != c.ClientID:
		return Person{}, errors.New("the ID token is for another visit or another client")
	case token.Subject == "", len(token.Subject) > maxSubject, !text.Storable(token.Subject):
		return Person{}, errors.New("the ID token has no usable subject")
	case claims.AuthTime != 0 && time.Unix(int64(claims.AuthTime), 0).Add(clockSkew).Before(visit.FreshSince):
		return Person{}, ErrNotFresh
	}
	return Person{Subject: token.Subject, Name: text.Excerpt(text.Printable(text.Mend(cmp.Or(claims.Username, claims.Name))), 60)}, nil
}
