package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/openid"
	"pastime/internal/platform/text"
)

const maxErrand = 2000 // bytes, as anyone can have one stored

// Departure is how to send someone to a provider.
type Departure struct {
	Provider, Address string
	Binding           string // for the browser to keep until it is back
}

// Reply is what a provider sends someone back with.
type Reply struct{ State, Code, Error string }

// Arrival is how a visit to a provider has ended. Its Errand is set even beside an error, if it is known.
type Arrival struct {
	Errand
	Grant  *Grant // if they have been signed in
	Ticket string // if they have no account yet, and may sign up with this
}

func (s *Service) provider(key string) (openid.Client, error) {
	for _, p := range s.providers {
		if p.Key == key {
			return p, nil
		}
	}
	return openid.Client{}, fault.ErrNotFound
}

// Depart begins a visit to a provider.
func (s *Service) Depart(ctx context.Context, c Client, key string, errand Errand) (d Departure, err error) {
	defer fault.Wrap(&err, "begin a visit to a provider")
	p, err := s.provider(key)
	if err != nil {
		return d, err
	}
	if err := s.mayBegin(ctx, c, errand.Purpose); err != nil {
		return d, err
	}
	if len(errand.Next)+len(errand.Invitation)+len(errand.Username) > maxErrand {
		return d, fault.Limit("", "error.too_long", maxErrand)
	}
	d = Departure{Provider: p.Label, Binding: secretLike(c.Binding)} // Two tabs share one.
	state, a := rand.Text(), attempt{Errand: errand, Visit: new(openid.Visit)}
	// A browser that has been signed in here may be shared, and the provider may still know the last person.
	if d.Address, *a.Visit, err = p.Begin(ctx, state, c.Browser != "" || c.Viewer.SignedIn()); err != nil {
		return d, s.providerFailed(ctx, p, err)
	}
	if errand.Purpose == ToProve {
		a.Visit.FreshSince = s.now()
	}
	return d, s.keep(ctx, c, a, "visit", key, d.Binding, state)
}

// Arrive ends a visit to a provider, for the browser that began it, and does its errand.
func (s *Service) Arrive(ctx context.Context, c Client, key string, reply Reply) (arrival Arrival, err error) {
	defer fault.Wrap(&err, "end a visit to a provider")
	p, err := s.provider(key)
	if err != nil {
		return arrival, err
	}
	a, err := s.take(ctx, c, "visit", key, c.Binding, reply.State)
	if err != nil {
		return arrival, err
	}
	arrival.Errand, c.Remember = a.Errand, a.Remember
	login, err := s.loginOf(ctx, p, *a.Visit, reply)
	if err != nil {
		return arrival, err
	}
	switch a.Purpose {
	case ToAdd:
		return arrival, s.parts.Accounts.AddLogin(ctx, c.Viewer, login)
	case ToProve:
		return arrival, s.proveByLogin(ctx, c, login)
	}
	return s.admit(ctx, c, p, login, arrival)
}

func (s *Service) loginOf(ctx context.Context, p openid.Client, visit openid.Visit, reply Reply) (account.Login, error) {
	if reply.Error == "access_denied" {
		return account.Login{}, about(p, fault.Invalid, "provider.declined")
	} else if reply.Error != "" {
		return account.Login{}, s.providerFailed(ctx, p, fmt.Errorf("it sent the person back with the error %q", reply.Error))
	}
	person, err := p.Finish(ctx, visit, reply.Code)
	if errors.Is(err, openid.ErrNotFresh) {
		return account.Login{}, about(p, fault.Invalid, "provider.not_fresh")
	} else if err != nil {
		return account.Login{}, s.providerFailed(ctx, p, err)
	}
	return account.Login{Issuer: p.Issuer, Subject: person.Subject, Name: person.Name}, nil
}

func (s *Service) proveByLogin(ctx context.Context, c Client, login account.Login) error {
	id, err := s.parts.Accounts.ByLogin(ctx, login)
	switch {
	case err != nil && !fault.Is(err, fault.NotFound):
		return err
	case id != c.Viewer.ID:
		return fault.Field("", "proof.not_yours")
	}
	return s.parts.Accounts.NoteProof(ctx, c.Identity)
}

// admit signs a known login in, and gives a new one a ticket if the sign-up policy lets them in.
func (s *Service) admit(ctx context.Context, c Client, p openid.Client, login account.Login, arrival Arrival) (Arrival, error) {
	id, err := s.parts.Accounts.ByLogin(ctx, login)
	if err == nil {
		arrival.Grant = new(Grant)
		*arrival.Grant, err = s.grant(ctx, c, id)
	}
	if !fault.Is(err, fault.NotFound) {
		return arrival, err
	}
	if err := s.CheckInvitation(ctx, arrival.Invitation); fault.Is(err, fault.Forbidden) && arrival.Purpose == ToSignIn {
		return arrival, about(p, fault.Forbidden, "provider.no_account")
	} else if err != nil {
		return arrival, err
	}
	arrival.Ticket = rand.Text()
	return arrival, s.keep(ctx, c, attempt{Newcomer: &login}, "ticket", c.Binding, arrival.Ticket)
}

// Newcomer returns whom a ticket was given to. It works until the browser that got it has signed in, and so lost its binding.
func (s *Service) Newcomer(ctx context.Context, c Client, ticket string) (_ account.Login, err error) {
	defer fault.Wrap(&err, "read a ticket")
	a, err := s.peek(ctx, c, "ticket", c.Binding, ticket)
	if err != nil {
		return account.Login{}, err
	}
	return *a.Newcomer, nil
}

func (s *Service) providerFailed(ctx context.Context, p openid.Client, cause error) error {
	s.log.WarnContext(ctx, "a sign-in provider failed", "provider", p.Key, "error", text.Excerpt(text.Mend(cause.Error()), 500))
	return about(p, fault.Unavailable, "provider.failed")
}

func about(p openid.Client, kind fault.Kind, message string) error {
	return &fault.Error{Kind: kind, Message: message, Mentions: fault.Mentions{Name: p.Label}}
}
