package admin_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

func adminOf(t *testing.T, site *webtest.Site) *webtest.Client {
	t.Helper()
	admin := site.Member("mina")
	require.NoError(t, site.Accounts.SetAdmin(t.Context(), admin.ID, true))
	return admin
}

func TestTheChecklistSaysWhatIsLeftToDo(t *testing.T) {
	t.Parallel()
	fresh := adminOf(t, webtest.New(t, func(c *config.Config) { c.BackupKeep = 0 })).Get("/admin").OK()
	ready := adminOf(t, webtest.AtLocalhost(t, func(c *config.Config) {
		c.Signup, c.Addr = "invite", strings.Replace(c.URL, "http://localhost", "127.0.0.1", 1)
	})).Get("/admin").OK()

	assert.Equal(t, []string{"address", "backups", "mail", "joining"}, fresh.Marks("data-check"))
	assert.Equal(t, []string{"to_do", "to_do", "optional", "choice"}, fresh.Marks("data-state"))
	assert.Equal(t, "ready", ready.Attr("[data-check=address]", "data-state"))
	assert.Contains(t, fresh.Text("[data-check=address]"), "Phones cannot open")
	assert.Contains(t, fresh.Text("[data-check=backups]"), "PASTIME_BACKUP_KEEP is 0")
	assert.Contains(t, fresh.Text("[data-check=joining]"), "Anyone who finds the site can sign up")
	assert.Contains(t, ready.Text("[data-check=address]"), "This site answers at")
	assert.Contains(t, ready.Text("[data-check=backups]"), "tonight")
	assert.Contains(t, ready.Form("[data-check=joining] form").Send().OK().Attr("#link", "value"), "/signup?invitation=")
}

func TestTheSitesNameAndRulesShowEverywhereAndOnEveryInstance(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin, second := adminOf(t, site), webtest.Serve(t, apptest.On(t, site.Env))
	assert.Equal(t, "About Pastime", site.Visitor().Get("/about").OK().Text("h1"))
	assert.False(t, site.Visitor().Get("/signup").Has(`a[href="/about#rules"]`))
	stale := admin.Get("/admin").Form("#about-form")

	admin.Put("/admin", "name", "우리 집 취미", "rules", "Be kind.\r\nNo ads.").Location()
	stale.Fill("about", "For the Kims.").Send().Location()

	page := site.Visitor().Get("/about").OK()
	assert.Equal(t, "For the Kims. | Rules Be kind. No ads.", page.Text("[data-about]")+" | "+page.Text("[data-rules] h2")+" "+page.Text("[data-rules] .prose-text"))
	assert.Equal(t, "About this site · 우리 집 취미", page.Text("title"))
	assert.Equal(t, "우리 집 취미", admin.Get("/").Text(".logo"))
	assert.Equal(t, "우리 집 취미", site.Visitor().Get("/manifest/en").At("name").Str)
	assert.True(t, site.Visitor().Get("/signup").Has(`a[href="/about#rules"]`))
	assert.Equal(t, []string{"describe", "describe"}, admin.Get("/admin/log").Marks("data-logged"))
	second.RunInBackground()
	assert.Eventually(t, func() bool { return second.Visitor().Get("/").Text(".logo") == "우리 집 취미" }, time.Minute, 20*time.Millisecond)

	assert.Equal(t, "Kept", admin.Put("/admin", "name", strings.Repeat("a", 41), "rules", "Kept").Is(422).Text("#rules"))
	admin.Put("/admin", "name", "").Location()
	assert.Equal(t, "pastime", admin.Get("/").Text(".logo"))
}

func TestWithoutMailAForgottenPasswordIsAskedOfTheAdmins(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin, jun := adminOf(t, site), site.Visitor()
	site.Person("jun")
	ask := func(username string) string {
		return jun.Get("/reset").Form("main form").Fill("username", username).Send().Follow().Text(".notice")
	}

	assert.Equal(t, ask("nobody"), ask("Jun"), "the answer does not say who has an account")
	ask("jun")

	inbox := admin.Get("/notifications")
	require.Equal(t, []string{"reset_asked"}, inbox.Marks("data-kind"))
	link := admin.Get(inbox.Attr("[data-notification]", "href")).Form(`form[action$="/resets"]`).Send().OK()
	assert.True(t, link.Has("[data-qr]"))
	jun.Post(strings.TrimPrefix(link.Attr("#link", "value"), site.Config.URL), "password", "a long password").Location()
	assert.True(t, jun.SignedIn())
}
