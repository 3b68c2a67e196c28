// Package webtest drives the site over HTTP, as a browser without JavaScript does, and reads the HTML.
package webtest

import (
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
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
	URL string
	tb  testing.TB
}

// New returns an empty site. Each change is applied to its settings.
func New(tb testing.TB, changes ...func(*config.Config)) *Site {
	tb.Helper()
	return Serve(tb, apptest.New(tb, changes...))
}

// Serve puts a site's services behind a listener.
func Serve(tb testing.TB, services *apptest.Site) *Site {
	tb.Helper()
	handler, err := services.Web().Handler()
	require.NoError(tb, err)
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	tb.Cleanup(server.CloseClientConnections)
	return &Site{Site: services, URL: server.URL, tb: tb}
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
