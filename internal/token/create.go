package token

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Limits.
const (
	MaxName       = 60
	MaxPerAccount = 50
)

// prefix lets people and scanners tell what a secret is for.
const prefix = "pastime_"

// secondTap is for how long a form that is sent again gets its secret, as the first answer may never have been seen.
const secondTap = 30 * time.Second

// Draft is a new token.
type Draft struct {
	Name  string
	Scope Scope
	Once  string // the key that its form was drawn with, if any
}

// Made is a token with its secret, which cannot be read later.
type Made struct {
	Token
	Secret string
}

// Create makes a token for the viewer. The same form again makes no other.
func (s *Service) Create(ctx context.Context, viewer account.Viewer, d Draft) (made Made, err error) {
	defer fault.Wrap(&err, "make a token")
	d.Scope, d.Once = cmp.Or(d.Scope, Scopes[0]), cmp.Or(d.Once, rand.Text())
	if err := cmp.Or(text.Line("name", &d.Name, MaxName), text.Required("name", &d.Name), fault.OneOf("scope", &d.Scope, Scopes)); err != nil {
		return made, err
	}
	// The secret takes both the salt, which is stored, and the form's key, which is not.
	secretOf := func(salt string) string { return prefix + hex.EncodeToString(hashOf(salt + d.Once)[:20]) }
	key := once.Of[map[string]string](once.Lifetime, "token", fmt.Sprint(viewer.ID), d.Once, d.Name, string(d.Scope))
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		first, err := key.Do(ctx, tx, viewer.ID, s.now(), func() (map[string]string, error) {
			salt := rand.Text()
			return map[string]string{"salt": salt}, s.insert(ctx, tx, viewer.ID, d, hashOf(secretOf(salt)))
		})
		if err != nil {
			return err
		}
		made.Secret = secretOf(first["salt"])
		made.Token, err = selectByHash(ctx, tx, hashOf(made.Secret))
		return err
	})
	switch {
	case fault.Is(err, fault.NotFound), err == nil && s.now().Sub(made.CreatedAt) > secondTap:
		return Made{}, fault.Field("", "token.made_before")
	case err != nil:
		return Made{}, err
	}
	return made, nil
}

func (s *Service) insert(ctx context.Context, tx *postgres.Tx, owner int64, d Draft, hash []byte) error {
	if err := postgres.Lock(ctx, tx, fmt.Sprint("tokens of ", owner)); err != nil {
		return err
	}
	switch had, err := selectTokens(ctx, tx, owner); {
	case err != nil:
		return err
	case len(had) >= MaxPerAccount:
		return fault.Limit("", "token.too_many", MaxPerAccount)
	}
	return insertToken(ctx, tx, owner, d, hash, s.now())
}
