// Package token owns the secrets with which a person's own programs use the API. Only their hashes are stored.
package token

import (
	"context"
	"crypto/sha256"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Scope says what a token may do.
type Scope string

// The scopes.
const (
	Read  Scope = "read"
	Write Scope = "write" // and read
)

// Scopes lists them. The first is the default.
var Scopes = []Scope{Read, Write}

// Token is a token as its owner's list shows it.
type Token struct {
	ID        int64
	Name      string
	Scope     Scope
	CreatedAt time.Time
	UsedAt    *time.Time // to within a minute; nil if it never was
}

// Service manages tokens.
type Service struct {
	db  *postgres.Pool
	now day.Clock
}

// New returns the service.
func New(db *postgres.Pool, events *event.Bus, now day.Clock) *Service {
	events.Disconnect.Subscribe(deleteAll)
	return &Service{db: db, now: now}
}

func hashOf(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// Grant is what a token's secret opens.
type Grant struct {
	Account int64
	Scope   Scope
}

// Use returns what a secret opens, and notes the use. One that is unknown, or whose account is not active, is not found.
func (s *Service) Use(ctx context.Context, secret string) (_ Grant, err error) {
	defer fault.Wrap(&err, "check a token")
	return useToken(ctx, s.db, hashOf(secret), s.now())
}

// List returns the viewer's tokens, the newest first.
func (s *Service) List(ctx context.Context, viewer account.Viewer) (_ []Token, err error) {
	defer fault.Wrap(&err, "list tokens")
	return selectTokens(ctx, s.db, viewer.ID)
}

// Revoke ends one of the viewer's tokens. Revoking it again succeeds too.
func (s *Service) Revoke(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "revoke a token")
	return once.Delete(ctx, s.db, viewer.ID, "token", id, s.now(), func(tx *postgres.Tx) error { return deleteToken(ctx, tx, viewer.ID, id) })
}
