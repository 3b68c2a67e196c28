package auth

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/go-webauthn/webauthn/webauthn"
	"github.com/redis/go-redis/v9"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/openid"
	"pastime/internal/platform/rediskey"
)

// Purpose says what a passkey or a provider is asked for.
type Purpose string

// The purposes. The last two are for someone who is signed in.
const (
	ToSignIn Purpose = "sign-in"
	ToSignUp Purpose = "sign-up"
	ToAdd    Purpose = "add"
	ToProve  Purpose = "prove"
)

var errStaleAttempt = fault.Field("", "ways.stale")

// attempt is what the site remembers between asking a passkey or a provider, and its answer.
type attempt struct {
	Errand
	Device  int64 // that was signed in when it began, or 0
	Expires time.Time

	Challenge *webauthn.SessionData `json:",omitempty"`
	Visit     *openid.Visit         `json:",omitempty"`
	Newcomer  *account.Login        `json:",omitempty"` // whom a provider has vouched for, and who has no account yet
}

// Errand is what someone set out to do.
type Errand struct {
	Purpose    Purpose
	Next       string // the local address to go on to
	Invitation string
	Username   string // if they have typed one to sign up with
	Remember   bool
}

// mayBegin refuses a purpose that is not the client's to have.
func (s *Service) mayBegin(ctx context.Context, c Client, purpose Purpose) error {
	if err := fault.OneOf("", &purpose, []Purpose{ToSignIn, ToSignUp, ToAdd, ToProve}); err != nil {
		return err
	}
	if (purpose == ToAdd || purpose == ToProve) && !c.Viewer.SignedIn() {
		return fault.ErrSignedOut
	}
	if err := s.allow(ctx, limit{attemptsByAddress, c.Network}); err != nil || purpose != ToAdd {
		return err
	}
	return s.requireProof(ctx, c, "", "")
}

// keep stores an attempt under the secrets that its answer must bring.
func (s *Service) keep(ctx context.Context, c Client, a attempt, secrets ...string) error {
	a.Device, a.Expires = c.Identity.Device, s.now().Add(rediskey.Attempt.Lifetime)
	stored, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return s.parts.Redis.State.Set(ctx, s.attemptKey(secrets), stored, rediskey.Attempt.Lifetime).Err()
}

// take returns an attempt, once.
func (s *Service) take(ctx context.Context, c Client, secrets ...string) (attempt, error) {
	return s.read(c, s.parts.Redis.State.GetDel(ctx, s.attemptKey(secrets)))
}

// peek is take that leaves the attempt there.
func (s *Service) peek(ctx context.Context, c Client, secrets ...string) (attempt, error) {
	return s.read(c, s.parts.Redis.State.Get(ctx, s.attemptKey(secrets)))
}

// read also refuses an attempt on an account whose sign-in has ended or been replaced since.
func (s *Service) read(c Client, reply *redis.StringCmd) (a attempt, err error) {
	stored, err := reply.Bytes()
	if err == nil {
		err = json.Unmarshal(stored, &a)
	}
	onAccount := a.Purpose == ToAdd || a.Purpose == ToProve
	if errors.Is(err, redis.Nil) || err == nil && (s.now().After(a.Expires) || onAccount && a.Device != c.Identity.Device) {
		return attempt{}, errStaleAttempt
	}
	return a, err
}

func (s *Service) attemptKey(secrets []string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", secrets))
	return s.parts.Redis.Key(rediskey.Attempt, hex.EncodeToString(sum[:]))
}
