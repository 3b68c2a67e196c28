// Package webtest drives the site over HTTP, as a browser without JavaScript does, and reads the HTML.
package webtest

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/gorilla/sessions"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/platform/config"
	"pastime/internal/platform/session"
)

// Site is a site that listens on loopback.
type Site struct {
	*apptest.Site
	URL        string
	OutOfReach *atomic.Bool // While it is set, each request loses its connection.
	Stalled    *atomic.Bool // While it is set, a new request never gets an answer.
	tb         testing.TB
}

// New returns an empty site. Each change is applied to its settings.
func New(tb testing.TB, changes ...func(*config.Config)) *Site {
	tb.Helper()
	return Serve(tb, apptest.New(tb, changes...))
}

// AtLocalhost is New for a site that knows its own address, which passkeys and a browser's visit to a provider need.
// Each change sees that address in the settings.
func AtLocalhost(tb testing.TB, changes ...func(*config.Config)) *Site {
	tb.Helper()
	server := httptest.NewUnstartedServer(nil)
	address := fmt.Sprint("http://localhost:", server.Listener.Addr().(*net.TCPAddr).Port)
	site := serve(tb, server, apptest.New(tb, append([]func(*config.Config){func(c *config.Config) { c.URL = address }}, changes...)...))
	site.URL = address
	return site
}

// Serve puts a site's services behind a listener.
func Serve(tb testing.TB, services *apptest.Site) *Site {
	tb.Helper()
	return serve(tb, httptest.NewUnstartedServer(nil), services)
}

func serve(tb testing.TB, server *httptest.Server, services *apptest.Site) *Site {
	tb.Helper()
	handler, err := services.Web().Handler()
	require.NoError(tb, err)
	site := &Site{Site: services, OutOfReach: new(atomic.Bool), Stalled: new(atomic.Bool), tb: tb}
	server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if site.OutOfReach.Load() {
			panic(http.ErrAbortHandler)
		}
		if site.Stalled.Load() {
			_, _ = io.Copy(io.Discard, r.Body) // Only then does net/http notice that the sender has left.
			<-r.Context().Done()
			return
		}
		handler.ServeHTTP(w, r)
	})
	server.Start()
	tb.Cleanup(server.Close)
	tb.Cleanup(server.CloseClientConnections)
	site.URL = server.URL
	return site
}

// Visitor returns a browser that is signed out.
func (s *Site) Visitor() *Client {
	jar, _ := cookiejar.New(nil) // It has no options to refuse.
	return &Client{Header: http.Header{}, site: s, jar: jar}
}

// Member makes an account, and returns a browser that is signed in to it.
func (s *Site) Member(username string) *Client {
	s.tb.Helper()
	return s.As(s.Person(username))
}

// As returns a new browser that is signed in as someone, without the slow check of a password.
func (s *Site) As(person account.Viewer) *Client {
	s.tb.Helper()
	who, token, err := s.Accounts.SignIn(s.tb.Context(), person.ID, "", session.UsualLifetime)
	require.NoError(s.tb, err)
	started := sessions.NewSession(s.Sessions, "pastime_session")
	session.SetIdentity(started, who)
	request := httptest.NewRequestWithContext(s.tb.Context(), http.MethodGet, "/", nil)
	require.NoError(s.tb, started.Save(request, httptest.NewRecorder()))

	c := s.Visitor()
	c.Viewer = person
	c.SetCookie("pastime_session", started.ID)
	c.SetCookie("pastime_refresh", token.Value)
	return c
}

func (s *Site) address() *url.URL {
	address, _ := url.Parse(s.URL) // httptest wrote it.
	return address
}
