package account

import (
	"context"
	"unicode/utf8"

	"pastime/internal/platform/fault"
)

// The length of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 256
)

// HashPassword checks a new password and returns what is stored for it.
func (s *Service) HashPassword(ctx context.Context, password string) (_ string, err error) {
	defer fault.Wrap(&err, "hash a password")
	switch length := utf8.RuneCountInString(password); {
	case length < MinPassword:
		return "", fault.Limit("password", "error.too_short", MinPassword)
	case length > MaxPassword:
		return "", fault.Limit("password", "error.too_long", MaxPassword)
	}
	return s.hasher.Hash(ctx, password)
}
