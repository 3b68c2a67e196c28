package request

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/sessions"

	"pastime/internal/account"
	"pastime/internal/auth"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/session"
)

// The cookies of a sign-in.
const (
	SessionCookie = "pastime_session"
	RefreshCookie = "pastime_refresh"
	browserCookie = "pastime_browser"
	bindingCookie = "pastime_visit" // while its person is at a sign-in provider
)

// Cookie returns a cookie's value; empty if the browser has none.
func (r *Request) Cookie(name string) string {
	cookie, err := r.HTTP.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Client describes the sender to package auth.
func (r *Request) Client() auth.Client {
	return auth.Client{
		Viewer: r.Viewer, Identity: r.Identity, Network: r.Network(), UserAgent: r.HTTP.UserAgent(),
		Browser: r.Cookie(browserCookie), Binding: r.Cookie(bindingCookie), Remember: r.Value("remember") == "on",
	}
}

// Bind has the browser keep the secret that it must bring back from a provider.
func (r *Request) Bind(binding string) {
	r.setCookie(bindingCookie, binding, 2*rediskey.Attempt.Lifetime)
}

// SignIn is SetCookies for a sign-in that is new. What the browser had begun at a provider ends with it.
func (r *Request) SignIn(g auth.Grant) error {
	if r.Cookie(bindingCookie) != "" {
		r.setCookie(bindingCookie, "", -time.Second)
	}
	return r.SetCookies(g)
}

// SetCookies has the browser keep a sign-in, with a session under a new id.
func (r *Request) SetCookies(g auth.Grant) error {
	if g.RefreshToken.Value != "" {
		r.setCookie(RefreshCookie, g.RefreshToken.Value, g.RefreshToken.Lifetime)
	}
	r.setCookie(browserCookie, g.Browser, account.BrowserLifetime)
	return r.saveSession(g.Identity)
}

// ClearCookies has the browser forget its sign-in, and the pages that it has stored.
func (r *Request) ClearCookies() error {
	header := r.Response.Header() // This very request may have refreshed the sign-in's cookies.
	header["Set-Cookie"] = slices.DeleteFunc(header["Set-Cookie"], func(line string) bool { return !strings.HasPrefix(line, browserCookie) })
	header.Set("Clear-Site-Data", `"cache"`)
	r.setCookie(RefreshCookie, "", -time.Second)
	return r.saveSession(session.Identity{})
}

func (r *Request) saveSession(who session.Identity) error {
	fresh := sessions.NewSession(r.site.Sessions, SessionCookie)
	fresh.Options = r.site.Sessions.CookieOptions(rediskey.Session.Lifetime)
	session.SetIdentity(fresh, who)
	r.Identity = who
	return fresh.Save(r.HTTP, r.Response)
}

func (r *Request) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(r.Response, sessions.NewCookie(name, value, r.site.Sessions.CookieOptions(lifetime)))
}
