// Package session keeps sign-ins in Redis: a short session, and a refresh token that renews it.
package session

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/sessions"
	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/day"
	"pastime/internal/platform/rediskey"
)

// Identity is who is signed in, and on which device.
type Identity struct {
	Account, Device int64
}

type identityKey struct{}

// IdentityOf returns who a session belongs to; the zero Identity if nobody.
func IdentityOf(s *sessions.Session) Identity {
	who, _ := s.Values[identityKey{}].(Identity)
	return who
}

// SetIdentity gives a session to someone. The next Save issues a new id for it.
func SetIdentity(s *sessions.Session, who Identity) {
	s.Values[identityKey{}] = who
	s.IsNew = true
}

// Store is a sessions.Store on Redis. It never adopts an id that it did not issue, and a session
// counts only while its device's key exists, so a request in flight cannot undo a sign-out.
type Store struct {
	redis  *rediskey.Redis
	now    day.Clock
	secure bool
}

var _ sessions.Store = (*Store)(nil)

// NewStore returns a store. With secure, its cookies travel only over HTTPS.
func NewStore(r *rediskey.Redis, now day.Clock, secure bool) *Store {
	return &Store{redis: r, now: now, secure: secure}
}

// Get implements sessions.Store: it is New, once per request.
func (s *Store) Get(r *http.Request, name string) (*sessions.Session, error) {
	return sessions.GetRegistry(r).Get(s, name)
}

// New implements sessions.Store. A missing, unknown or expired cookie gives an empty session.
func (s *Store) New(r *http.Request, name string) (*sessions.Session, error) {
	session := sessions.NewSession(s, name)
	session.Options, session.IsNew = s.CookieOptions(rediskey.Session.Lifetime), true
	cookie, err := r.Cookie(name)
	if errors.Is(err, http.ErrNoCookie) {
		return session, nil
	}
	who, err := s.LookUp(r.Context(), cookie.Value)
	if who != (Identity{}) {
		session.ID, session.IsNew, session.Values[identityKey{}] = cookie.Value, false, who
	}
	return session, err
}

// Save implements sessions.Store. Only a new session is written: an existing one never changes.
func (s *Store) Save(r *http.Request, w http.ResponseWriter, session *sessions.Session) error {
	who := IdentityOf(session)
	if session.Options.MaxAge < 0 || who == (Identity{}) {
		http.SetCookie(w, sessions.NewCookie(session.Name(), "", s.CookieOptions(-time.Second)))
		return nil
	}
	if !session.IsNew {
		return nil
	}
	id, lifetime := rediskey.ID(who.Device)+"."+rand.Text(), rediskey.Session.Lifetime
	_, err := s.redis.State.TxPipelined(r.Context(), func(pipe redis.Pipeliner) error {
		key := s.sessionKey(who.Device, id)
		pipe.HSet(r.Context(), key, "account", who.Account, "expires", s.now().Add(lifetime).UnixMilli())
		pipe.PExpire(r.Context(), key, lifetime)
		return nil
	})
	if err != nil {
		return fmt.Errorf("save session: %w", err)
	}
	session.ID, session.IsNew = id, false
	http.SetCookie(w, sessions.NewCookie(session.Name(), id, session.Options))
	return nil
}

// CookieOptions returns the attributes of a sign-in cookie. A negative lifetime deletes it.
func (s *Store) CookieOptions(lifetime time.Duration) *sessions.Options {
	return &sessions.Options{
		Path: "/", MaxAge: int(lifetime.Seconds()), HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteLaxMode,
	}
}

// LookUp returns who has the session with an id; the zero Identity if nobody does any more.
func (s *Store) LookUp(ctx context.Context, id string) (Identity, error) {
	device := deviceOf(id)
	pipe := s.redis.State.Pipeline()
	fields := pipe.HMGet(ctx, s.sessionKey(device, id), "account", "expires")
	signedIn := pipe.Exists(ctx, s.deviceKey(device))
	if _, err := pipe.Exec(ctx); err != nil {
		return Identity{}, fmt.Errorf("read session: %w", err)
	}
	account, expires := number(fields.Val()[0]), number(fields.Val()[1])
	if signedIn.Val() == 0 || s.now().UnixMilli() >= expires {
		return Identity{}, nil
	}
	return Identity{Account: account, Device: device}, nil
}

// number reads a field of a hash. One that is missing gives 0.
func number(field any) int64 {
	text, _ := field.(string)
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func (s *Store) sessionKey(device int64, id string) string {
	return s.redis.Key(rediskey.Session, rediskey.ID(device), digest(id))
}

func (s *Store) deviceKey(device int64) string {
	return s.redis.Key(rediskey.Device, rediskey.ID(device))
}

// deviceOf reads the device id that starts a session id or a refresh token. Nonsense gives 0.
func deviceOf(secret string) int64 {
	prefix, _, _ := strings.Cut(secret, ".")
	device, _ := strconv.ParseInt(prefix, 10, 64)
	return device
}

// digest is what Redis knows of a secret.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
