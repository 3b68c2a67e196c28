package signin_test

import (
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

const pastSession = 31 * time.Minute

func TestSignUpTakesTheBrowsersZoneAndLanguage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Env.Clock.Set(time.Date(2026, 1, 1, 16, 0, 0, 0, time.UTC))
	browser := site.Visitor()

	first := browser.With("Accept-Language", "ko-KR,ko;q=0.9").
		Post("/signup", "username", "하루", "password", webtest.Password, "timezone", "Asia/Seoul").Follow()

	assert.True(t, first.Has(`form[action="/hobbies"]`))
	home := browser.Get("/").OK()
	assert.Equal(t, "ko", home.Attr("html", "lang"))
	assert.Equal(t, "2026-01-02", home.Attr("main time", "datetime"))
}

func TestRefusedSignUpKeepsAllButThePassword(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Person("Mina")

	page := site.Visitor().Post("/signup", "username", "MINA", "password", webtest.Password, "email", "m@example.com").Is(422)

	assert.Equal(t, "That username is taken.", page.Text("#username-fault"))
	assert.Equal(t, "m@example.com", page.Attr("#email", "value"))
	assert.NotContains(t, page.Body, webtest.Password)
}

func TestSignInChangesTheSessionAndSignOutEndsIt(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.SignUp("mina")
	browser := site.Visitor()
	browser.SetCookie("pastime_session", "1.planted")

	browser.Post("/login", "username", "mina", "password", "not the password").Is(422)
	assert.Equal(t, "/feed", browser.Post("/login", "username", "MINA", "password", webtest.Password, "next", "/feed").Location())
	require.True(t, browser.SignedIn())
	assert.NotEqual(t, "1.planted", browser.Cookie("pastime_session"))

	copied := site.Visitor()
	copied.SetCookie("pastime_session", browser.Cookie("pastime_session"))
	copied.SetCookie("pastime_refresh", browser.Cookie("pastime_refresh"))
	assert.Equal(t, "You are signed out.", browser.Post("/logout").Follow().Text(".notice"))
	assert.Empty(t, browser.Cookie("pastime_session")+browser.Cookie("pastime_refresh"))
	assert.False(t, copied.SignedIn())
}

func TestCookiesAreSecureOnlyOverHTTPS(t *testing.T) {
	t.Parallel()
	for url, secure := range map[string]bool{"https://pastime.example": true, "http://pastime.example": false} {
		site := webtest.New(t, func(c *config.Config) { c.URL = url })
		answer := site.Visitor().Post("/signup", "username", "mina", "password", webtest.Password)
		cookies := (&http.Response{Header: answer.Header}).Cookies()
		require.Len(t, cookies, 3)
		for _, cookie := range cookies {
			assert.Equal(t, secure, cookie.Secure)
			assert.True(t, cookie.HttpOnly)
			assert.Equal(t, http.SameSiteLaxMode, cookie.SameSite)
		}
	}
}

func TestSixRequestsJustAfterTheSessionExpiredAllSucceed(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	first := mina.Cookie("pastime_refresh")
	site.Env.Clock.Add(pastSession)

	var requests sync.WaitGroup
	for range 6 {
		requests.Go(func() { assert.True(t, mina.SignedIn()) })
	}
	requests.Wait()

	assert.NotEqual(t, first, mina.Cookie("pastime_refresh"))
	site.Env.Clock.Add(pastSession)
	assert.True(t, mina.SignedIn())
}

func TestALostRefreshResponseKeepsTheSignInAndALateReplayEndsIt(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	first := mina.Cookie("pastime_refresh")
	useFirst := func() bool {
		browser := site.Visitor()
		browser.SetCookie("pastime_refresh", first)
		return browser.SignedIn()
	}

	site.Env.Clock.Add(pastSession)
	require.True(t, useFirst(), "this answer never reaches Mina")
	site.Env.Clock.Add(time.Hour)
	require.True(t, mina.SignedIn())
	site.Env.Clock.Add(pastSession)
	require.True(t, mina.SignedIn(), "the successor's first use")

	site.Env.Clock.Add(31 * time.Second)
	assert.False(t, useFirst())
	assert.False(t, mina.SignedIn())
}

func TestSignedOutRequestsLeadToSignInAndBack(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	visitor := site.Visitor()

	assert.Equal(t, "/login?next=%2Fhobbies%2Fnew", visitor.Get("/hobbies/new").Location())
	assert.Equal(t, "/login", visitor.Post("/hobbies", "name", "Guitar").Location())
	answer := visitor.HTMX().With("HX-Current-URL", site.URL+"/feed").Put("/records/1/reaction").Is(401)
	assert.Equal(t, "/login?next=%2Ffeed", answer.Header.Get("HX-Redirect"))
}

func TestForwardedAddressesCountOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxies, status := range map[string]int{"127.0.0.1/32": 422, "192.0.2.1/32": 429} {
		site := webtest.New(t, webtest.WithRateLimits, func(c *config.Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix(proxies)} })
		var last *webtest.Response
		for i := range 31 {
			last = site.Visitor().With("X-Forwarded-For", "198.51.100."+strconv.Itoa(i)).Post("/signup")
		}
		last.Is(status)
	}
}

func TestAnEmptySitesWelcomeShowsABoardAndLeadsToAFirstStickerOrTheImport(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	signUp := func(username, link string) *webtest.Response {
		browser := site.Visitor()
		welcome := browser.Get("/")
		assert.True(t, welcome.Has("figure .sticker"))
		return browser.Get(welcome.Attr(link, "href")).Form("#username").Fill("username", username, "password", webtest.Password).Send().Follow()
	}

	first := signUp("mina", "main .primary")
	assert.False(t, first.Has("[name=audience], [name=goal_days]"), "all else waits in Edit")
	today := first.Form("#name").Fill("category", "music").Send().Follow()
	assert.Equal(t, "1", today.Form("button[id^=record-today]").Send().Follow().Mark("data-moment"))

	assert.True(t, signUp("joon", "main a[href*=import]").Has("[type=file]"))
}
