package session

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/rediskey"
)

// Grace is how long a refresh token still works after its successor is first used.
const Grace = 30 * time.Second

// How long a refresh token lasts from its last use.
const (
	UsualLifetime = 7 * 24 * time.Hour
	LongLifetime  = 180 * 24 * time.Hour // on a device that is kept signed in
)

// Token is a refresh token.
type Token struct {
	Value    string
	Lifetime time.Duration
}

// Why a refresh token is refused.
var (
	ErrUnknownToken  = errors.New("the refresh token is unknown or has expired")
	ErrReplayedToken = errors.New("the refresh token was used after it had been replaced")
)

// Issue returns a device's first refresh token. Each of its successors has the same lifetime.
func (s *Store) Issue(ctx context.Context, who Identity, lifetime time.Duration) (Token, error) {
	salt, key := rand.Text(), s.deviceKey(who.Device)
	token := seal(salt, rediskey.ID(who.Device)+"."+rand.Text())
	_, err := s.redis.State.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
		pipe.HSet(ctx, key, "account", who.Account, "salt", salt, "latest", digest(token),
			"lifetime", lifetime.Milliseconds(), "expires", s.now().Add(lifetime).UnixMilli())
		pipe.PExpire(ctx, key, lifetime)
		return nil
	})
	if err != nil {
		return Token{}, fmt.Errorf("issue refresh token: %w", err)
	}
	return Token{token, lifetime}, nil
}

// A device's hash names its 'latest' token, not yet used; the one 'used' before it, which works until
// the latest is; and the few 'retired' ones that are within their grace. Running twice changes nothing.
var rotate = redis.NewScript(`
local token, successor, now = ARGV[1], ARGV[2], tonumber(ARGV[3])
local expires, latest, used, retired = unpack(redis.call('HMGET', KEYS[1], 'expires', 'latest', 'used', 'retired'))
if not expires or tonumber(expires) <= now then return 'unknown' end
retired = retired or ''
if token == latest then
  if used then retired = string.sub(used .. '=' .. ARGV[4] .. ';' .. retired, 1, 1000) end
  redis.call('HSET', KEYS[1], 'latest', successor, 'used', token, 'retired', retired)
elseif token ~= used then
  local deadline = string.match(retired, token .. '=(%d+);')
  return deadline and now <= tonumber(deadline) and 'retired' or 'replayed'
end
redis.call('HSET', KEYS[1], 'expires', ARGV[5])
redis.call('PEXPIRE', KEYS[1], ARGV[6])
return 'rotated'`)

// Rotate uses a refresh token and returns its owner and its successor. A token has only one
// successor, so requests that leave together, or a retry after a lost response, all get the same one.
// The successor is empty if the browser already holds a later one. With ErrReplayedToken the
// identity is returned too, for the caller to end that device's sign-in.
func (s *Store) Rotate(ctx context.Context, token string) (Identity, Token, error) {
	who := Identity{Device: deviceOf(token)}
	var stored struct {
		Account  int64  `redis:"account"`
		Salt     string `redis:"salt"`
		Lifetime int64  `redis:"lifetime"` // in milliseconds
	}
	if err := s.redis.State.HMGet(ctx, s.deviceKey(who.Device), "account", "salt", "lifetime").Scan(&stored); err != nil {
		return Identity{}, Token{}, fmt.Errorf("read refresh token: %w", err)
	}
	if stored.Salt == "" || !sealed(stored.Salt, token) {
		return Identity{}, Token{}, ErrUnknownToken
	}
	who.Account = stored.Account
	successor := seal(stored.Salt, rediskey.ID(who.Device)+"."+mac(stored.Salt, "after "+token))
	now, lifetime := s.now(), cmp.Or(time.Duration(stored.Lifetime)*time.Millisecond, UsualLifetime)
	outcome, err := rotate.Run(ctx, s.redis.State, []string{s.deviceKey(who.Device)}, digest(token), digest(successor),
		now.UnixMilli(), now.Add(Grace).UnixMilli(), now.Add(lifetime).UnixMilli(), lifetime.Milliseconds()).Text()
	switch {
	case err != nil:
		return Identity{}, Token{}, fmt.Errorf("rotate refresh token: %w", err)
	case outcome == "rotated":
		return who, Token{successor, lifetime}, nil
	case outcome == "retired":
		return who, Token{}, nil
	case outcome == "replayed":
		return who, Token{}, ErrReplayedToken
	}
	return Identity{}, Token{}, ErrUnknownToken
}

// Revoke ends the refresh tokens and sessions of devices.
func (s *Store) Revoke(ctx context.Context, devices ...int64) error {
	pipe := s.redis.State.Pipeline()
	for _, device := range devices {
		pipe.Unlink(ctx, s.deviceKey(device))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return fmt.Errorf("revoke devices: %w", err)
	}
	return nil
}

// seal signs a token, so that a replay can be told from a guess: a guess must not sign anyone out.
func seal(salt, body string) string { return body + "." + mac(salt, body) }

func sealed(salt, token string) bool {
	body := token[:max(0, strings.LastIndexByte(token, '.'))]
	return hmac.Equal([]byte(token), []byte(seal(salt, body)))
}

func mac(salt, message string) string {
	h := hmac.New(sha256.New, []byte(salt))
	h.Write([]byte(message))
	return base64.RawURLEncoding.EncodeToString(h.Sum(nil)[:18])
}
