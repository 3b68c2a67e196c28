// Package calendar is a person's feed for a calendar app, and the secret address at which it is read.
package calendar

import (
	"context"
	"crypto/rand"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Service manages feeds.
type Service struct {
	db       *postgres.Pool
	accounts *account.Service
	hobbies  *hobby.Service
	now      day.Clock
}

// New returns the service.
func New(db *postgres.Pool, accounts *account.Service, hobbies *hobby.Service, events *event.Bus, now day.Clock) *Service {
	events.Disconnect.Subscribe(func(ctx context.Context, tx *postgres.Tx, owner int64) error { return deleteSecret(ctx, tx, owner) })
	return &Service{db: db, accounts: accounts, hobbies: hobbies, now: now}
}

// Secret returns the secret part of the viewer's address; empty if their feed is off.
func (s *Service) Secret(ctx context.Context, viewer account.Viewer) (_ string, err error) {
	defer fault.Wrap(&err, "read a calendar's address")
	secret, err := selectSecret(ctx, s.db, viewer.ID)
	return secret, fault.UnlessGone(err)
}

// TurnOn gives the viewer an address. One that they have stays.
func (s *Service) TurnOn(ctx context.Context, viewer account.Viewer) (err error) {
	defer fault.Wrap(&err, "turn a calendar on")
	return insertSecret(ctx, s.db, viewer.ID, rand.Text(), s.now())
}

// Replace gives the viewer a new address in place of the one that they have. A feed that is off stays off, and is not found.
func (s *Service) Replace(ctx context.Context, viewer account.Viewer) (err error) {
	defer fault.Wrap(&err, "replace a calendar's address")
	return updateSecret(ctx, s.db, viewer.ID, rand.Text(), s.now())
}

// TurnOff ends the viewer's address, if they have one.
func (s *Service) TurnOff(ctx context.Context, viewer account.Viewer) (err error) {
	defer fault.Wrap(&err, "turn a calendar off")
	return deleteSecret(ctx, s.db, viewer.ID)
}
