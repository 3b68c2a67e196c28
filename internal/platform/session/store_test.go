package session_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/sessions"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/session"
	"pastime/internal/platform/testenv"
)

// The rules for refresh tokens are tested in package account, together with the devices' rows.
func TestMain(m *testing.M) { testenv.Main(m) }

const name = "session"

var mina = session.Identity{Account: 7, Device: 3}

// scene is a store in which Mina's device is signed in.
type scene struct {
	*testenv.Env
	t      *testing.T
	store  *session.Store
	token  string
	cookie *http.Cookie
}

func newScene(t *testing.T) scene {
	t.Helper()
	s := scene{Env: testenv.New(t), t: t}
	s.store = session.NewStore(s.Redis, s.Clock.Now, true)
	token, err := s.store.Issue(t.Context(), mina, session.UsualLifetime)
	require.NoError(t, err)
	s.token, s.cookie = token.Value, s.signIn("")
	return s
}

func (s scene) request(id string) *http.Request {
	r := httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, "/", nil)
	if id != "" {
		r.AddCookie(&http.Cookie{Name: name, Value: id})
	}
	return r
}

func (s scene) open(id string) *sessions.Session {
	s.t.Helper()
	opened, err := s.store.Get(s.request(id), name)
	require.NoError(s.t, err)
	return opened
}

func (s scene) save(opened *sessions.Session) []*http.Cookie {
	s.t.Helper()
	w := httptest.NewRecorder()
	require.NoError(s.t, opened.Save(s.request(""), w))
	return w.Result().Cookies()
}

// signIn returns the cookie for a browser that arrives with a session id.
func (s scene) signIn(id string) *http.Cookie {
	s.t.Helper()
	opened := s.open(id)
	session.SetIdentity(opened, mina)
	cookies := s.save(opened)
	require.Len(s.t, cookies, 1)
	return cookies[0]
}

func (s scene) who(id string) session.Identity { return session.IdentityOf(s.open(id)) }

func TestASessionLastsThirtyMinutesHoweverOftenItIsUsed(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Clock.Add(30*time.Minute - time.Millisecond)
	require.Equal(t, testenv.Work{RoundTrips: 1}, s.Watch(func() { require.Equal(t, mina, s.who(s.cookie.Value)) }))
	require.Empty(t, s.save(s.open(s.cookie.Value)))
	s.Clock.Add(time.Millisecond)
	require.Zero(t, s.who(s.cookie.Value))
}

func TestTheCookieIsHiddenFromScriptsAndSecureWhenAsked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.Regexp(t, `; Path=/; Expires=[^;]+; Max-Age=1800; HttpOnly; Secure; SameSite=Lax$`, s.cookie.Raw)
	s.store = session.NewStore(s.Redis, s.Clock.Now, false)
	require.False(t, s.signIn("").Secure)
}

func TestAnIDThatWasNotIssuedIsNeverAdopted(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, id := range []string{"x", "3.CHOSEN", "3", s.token, "4" + s.cookie.Value[1:]} {
		require.Equal(t, mina, s.who(s.signIn(id).Value))
		require.Zero(t, s.who(id), id)
	}
}

func TestTheIDChangesAtSignIn(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.NotEqual(t, s.cookie.Value, s.signIn(s.cookie.Value).Value)
}

func TestARequestInFlightCannotUndoASignOut(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	inFlight := s.open(s.cookie.Value)
	require.NoError(t, s.store.Revoke(t.Context(), mina.Device))

	s.save(inFlight)
	require.Zero(t, s.who(s.cookie.Value))
	require.Zero(t, s.who(s.signIn("").Value), "nor can a refresh that had already rotated its token")
	_, _, err := s.store.Rotate(t.Context(), s.token)
	require.ErrorIs(t, err, session.ErrUnknownToken)
}

func TestSavingAnEndedOrEmptySessionDeletesTheCookie(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ended := s.open(s.cookie.Value)
	ended.Options.MaxAge = -1
	for _, opened := range []*sessions.Session{ended, s.open("unknown")} {
		cookie := s.save(opened)[0]
		require.Empty(t, cookie.Value)
		require.Negative(t, cookie.MaxAge)
	}
}

func TestRedisHoldsNoSecretThatABrowserSends(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	_, successor, err := s.store.Rotate(t.Context(), s.token)
	require.NoError(t, err)
	s.RequireKeysAsListed(t)
	for _, key := range s.Keys(t) {
		stored := fmt.Sprint(key, s.Redis.State.HGetAll(t.Context(), key).Val())
		for _, secret := range []string{s.cookie.Value, s.token, successor.Value} {
			require.NotContains(t, stored, strings.Split(secret, ".")[1])
		}
	}
}

func TestAnotherDatabaseOnTheSameRedisKnowsNoneOfTheSignIns(t *testing.T) {
	t.Parallel()
	old, renewed := newScene(t), newScene(t)
	require.Zero(t, renewed.who(old.cookie.Value))
	_, _, err := renewed.store.Rotate(t.Context(), old.token)
	require.ErrorIs(t, err, session.ErrUnknownToken)
}

func TestAnOutageIsAnErrorAndNotASignOut(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.NoError(t, s.Redis.Close())
	_, err := s.store.Get(s.request(s.cookie.Value), name)
	require.ErrorContains(t, err, "read session")
	_, _, err = s.store.Rotate(t.Context(), s.token)
	require.ErrorContains(t, err, "read refresh token")
}
