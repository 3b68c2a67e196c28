package connections_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"pastime/internal/token"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func bearer(site *webtest.Site, secret string) *webtest.Client {
	return site.Visitor().With("Authorization", "Bearer "+secret)
}

func TestATokenIsShownOnceStoredHashedListedAndRevoked(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, jun := site.Member("mina"), site.Member("jun")

	made := mina.Post(ui.TokensPath, "name", "Kitchen").OK()
	secret := made.Mark("data-token")

	assert.Equal(t, "no-store", made.Header.Get("Cache-Control"))
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM tokens t, used_keys k WHERE strpos(t::text || k::text, $1) > 0`, strings.TrimPrefix(secret, "pastime_")))
	assert.Equal(t, "Not used yet", mina.Get(ui.TokensPath).Text("[data-last-use]"))
	assert.Equal(t, "read", bearer(site, secret).Get("/api/v1/me").OK().At("scope").Str)
	site.Env.Clock.Add(5 * time.Minute)
	list := mina.Get(ui.TokensPath)
	assert.Contains(t, list.Text("[data-last-use]"), "5 min")
	assert.NotContains(t, list.Body, secret)

	jun.Delete(ui.TokensPath + "/1").Is(404)
	bearer(site, secret).Get("/api/v1/me").OK()
	for range 2 {
		assert.Empty(t, mina.Delete(ui.TokensPath+"/1").Follow().Marks("data-token-id"))
	}
	bearer(site, secret).Get("/api/v1/me").Problem(401)
}

func TestATokensFormThatIsSentAgainMakesNoOther(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	form := mina.Get(ui.TokensPath).Form(`form[action="/settings/tokens"]`).Fill("name", "Tag", "scope", "write")

	secret := form.Send().OK().Mark("data-token")
	assert.Equal(t, secret, form.Send().OK().Mark("data-token"), "the second of two taps is the one that is seen")
	site.Env.Clock.Add(time.Minute)
	reloaded := form.Send().Is(422)

	assert.NotContains(t, reloaded.Body, secret)
	assert.Len(t, reloaded.Marks("data-token-id"), 1)
	bearer(site, secret).Get("/api/v1/me").OK()
}

func TestABadTokenIsRefusedAndKeepsItsName(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")

	assert.Equal(t, "Tag", mina.Post(ui.TokensPath, "name", "Tag", "scope", "admin").Is(422).Attr("#name", "value"))
	mina.Post(ui.TokensPath, "name", " ").Is(422)
	for range token.MaxPerAccount {
		site.Program(mina.Viewer, token.Read)
	}
	assert.Contains(t, mina.Post(ui.TokensPath, "name", "Tag").Is(422).Text("[role=alert]"), "up to 50")
}

func TestANewPasswordOffersToShutEverythingOut(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, others := site.Member("mina"), site.Program(site.Person("jun"), token.Read)
	link := func() string {
		path, err := site.Accounts.ResetPath(t.Context(), mina.ID)
		require.NoError(t, err)
		return path
	}
	assert.False(t, site.Visitor().Get(link()).OK().Has("[name=revoke_tokens]"), "there is nothing to revoke")
	program, feed := site.Program(mina.Viewer, token.Write), mina.Put(ui.CalendarPath).Follow().Mark("data-calendar")
	mina.Post(ui.WebhooksPath, "url", "http://127.0.0.1/").Location()
	assert.True(t, site.Visitor().Get(link()).Has("[name=revoke_tokens]:not([checked])"))

	site.Visitor().Post(link(), "password", "a long password").Location()
	assert.True(t, site.Visitor().Post(link(), "password", "short", "revoke_tokens", "on").Is(422).Has("[name=revoke_tokens][checked]"))
	program.Get("/api/v1/me").OK()

	site.Visitor().Post(link(), "password", "a longer password", "revoke_tokens", "on").Location()
	program.Get("/api/v1/me").Problem(401)
	site.Visitor().Get(feed).Is(404)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM webhooks WHERE enabled`))
	others.Get("/api/v1/me").OK()
}

func TestAnExportListsConnectionsWithoutTheirSecrets(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	mina.Post(ui.TokensPath, "name", "Kitchen", "scope", "write").OK()
	mina.Put(ui.CalendarPath).Location()
	mina.Post(ui.WebhooksPath, "url", "https://me:hush@ntfy.example:8443/hush@?hush", "format", "text", "events", "reminder.due").Location()

	export := mina.Get("/settings/export").OK().Body

	archive, err := zip.NewReader(strings.NewReader(export), int64(len(export)))
	require.NoError(t, err)
	manifest, err := fs.ReadFile(archive, "pastime.json")
	require.NoError(t, err)
	assert.JSONEq(t, `[["calendar"], ["token", "Kitchen", "write"], ["webhook", "ntfy.example:8443", "text", ["reminder.due"]]]`,
		gjson.GetBytes(manifest, "connections.#.[kind,name,setting,events]").Raw)
	assert.NotContains(t, string(manifest), "hush")
}
