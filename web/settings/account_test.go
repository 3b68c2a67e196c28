package settings_test

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/internal/platform/mail/mailtest"
	"pastime/web/webtest"
)

func signIn(site *webtest.Site, username, with string) (*webtest.Client, int) {
	browser := site.Visitor()
	return browser, browser.Post("/login", "username", username, "password", with).Status
}

func TestSettingsApplyAtOnceAndOneLeftOutStays(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	mina.Post("/settings", "name", "Mina <3", "bio", "Strings", "theme", "dark", "week_start", "0").Location()

	page := mina.Post("/settings", "language", "ko", "day_start", "13").Follow()

	assert.Equal(t, []string{"ko", "dark", "Mina <3", "Strings"},
		[]string{page.Attr("html", "lang"), page.Attr("html", "data-theme"), page.Attr("#name", "value"), page.Text("#bio")})
	assert.Equal(t, "2026-03-10", mina.Get("/").Attr("main time", "datetime"))
	refused := mina.Post("/settings", "timezone", "Atlantis", "bio", "Kept").Is(422)
	assert.True(t, refused.Has("#timezone-fault"))
	assert.Equal(t, "Kept", refused.Text("#bio"))
}

func TestADeviceIsSignedOutFromAnother(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	phone := site.Member("mina")
	laptop, joon := site.As(phone.Viewer), site.Member("joon")
	signOut := phone.Get("/settings/account").Attr("[data-device] form", "action")

	joon.Delete(signOut).Is(404)
	require.True(t, laptop.SignedIn())

	assert.Len(t, phone.Delete(signOut).Follow().Marks("data-device"), 1)
	assert.False(t, laptop.SignedIn())
}

func TestANewPasswordSignsOutTheOtherDevices(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	phone := site.SignUp("mina")
	laptop, _ := signIn(site, "mina", webtest.Password)

	assert.True(t, phone.Post("/settings/password", "current_password", "a guess", "password", "a new password").Is(422).Has("#current_password-fault"))
	phone.Post("/settings/password", "current_password", webtest.Password, "password", "a new password").Follow()

	assert.False(t, laptop.SignedIn())
	_, old := signIn(site, "mina", webtest.Password)
	_, changed := signIn(site, "mina", "a new password")
	assert.Equal(t, []int{422, 303}, []int{old, changed})
}

func TestAMailedLinkResetsThePasswordOnce(t *testing.T) {
	t.Parallel()
	p := newPostOffice(t)
	site := p.Site
	phone, visitor := site.SignUp("mina"), site.Visitor()
	phone.Get(p.ask(t, phone, "mina@example.com")).Follow()

	unknown := visitor.Post("/reset", "username", "nobody").Follow().Text(".notice")
	assert.Equal(t, unknown, visitor.Post("/reset", "username", "Mina@Example.com").Follow().Text(".notice"))
	link := p.lastLink(t, "mina@example.com")

	visitor.Get(link).OK()
	visitor.Post(link, "password", "short").Is(422)
	visitor.Post(link, "password", "a new password").Follow()

	assert.Equal(t, []bool{true, false}, []bool{visitor.SignedIn(), phone.SignedIn()})
	site.Visitor().Post(link, "password", "another password").Is(404)
}

func TestASenderWhoIsRefusedUsesUpNobodysResetMails(t *testing.T) {
	t.Parallel()
	inbox := mailtest.Start(t)
	site := webtest.New(t, func(c *config.Config) {
		c.SMTPURL, c.MailFrom, c.RateLimits = inbox.URL, "pastime@example.com", "on"
		c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	pest, mina := site.Visitor(), site.Visitor()
	pest.Header.Set("X-Forwarded-For", "192.0.2.1")
	for n := range 30 {
		pest.Post("/reset", "username", fmt.Sprint("nobody", n)).Location()
	}
	for range 3 { // Redis's clock runs on, so on a slow machine one of these may get through.
		pest.Post("/reset", "username", "mina")
	}

	mina.Post("/reset", "username", "mina").Location()
}

func TestAResetLinkExpires(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	link, err := site.Accounts.ResetPath(t.Context(), site.Person("mina").ID)
	require.NoError(t, err)

	site.Env.Clock.Add(time.Hour)

	assert.Contains(t, site.Visitor().Post(link, "password", webtest.Password).Is(404).Text("main"), "has expired")
	assert.Contains(t, site.Visitor().Get(link).Is(404).Text("main"), "an admin makes you a link")
}

func TestSignUpByInvitationOrNotAtAll(t *testing.T) {
	t.Parallel()
	for policy, status := range map[string]int{"invite": 303, "closed": 403} {
		site := webtest.New(t, func(c *config.Config) { c.Signup = policy })
		link, err := site.Accounts.InvitationPath(t.Context())
		require.NoError(t, err)
		invitation := site.Visitor().Get(link).Attr("[name=invitation]", "value")

		assert.False(t, site.Visitor().Get("/").Has(`a[href="/signup"]`))
		site.Visitor().Post("/signup", "username", "mina", "password", webtest.Password).Is(403)
		site.Visitor().Post("/signup", "username", "mina", "password", webtest.Password, "invitation", invitation).Is(status)
		site.Visitor().Post("/signup", "username", "joon", "password", webtest.Password, "invitation", invitation).Is(403)
	}
}
