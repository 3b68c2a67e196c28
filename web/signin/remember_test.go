package signin_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

func refreshDays(t *testing.T, answer *webtest.Response) int {
	t.Helper()
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		if cookie.Name == "pastime_refresh" {
			return cookie.MaxAge / (24 * 60 * 60)
		}
	}
	require.Fail(t, "no refresh token")
	return 0
}

func TestADeviceThatIsKeptSignedInLasts180DaysFromItsLastUse(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	site := webtest.New(t)
	kept, usual := site.Visitor(), site.Visitor()
	signUp := kept.Get("/signup").Form("form").Fill("username", "mina", "password", webtest.Password).Send()
	assert.Equal(t, 180, refreshDays(t, signUp), "it is ticked at sign-up")
	signIn := usual.Get("/login").Form("form").Fill("username", "mina", "password", webtest.Password).Send()
	assert.Equal(t, 7, refreshDays(t, signIn))

	for range 2 {
		site.Env.Clock.Add(179 * day)
		site.Visitor().Post("/login", "username", "mina", "password", webtest.Password).Location() // which clears expired devices away
		before := kept.Cookie("pastime_refresh")
		page := kept.Get("/settings/account").OK()
		assert.Equal(t, 180, refreshDays(t, page))
		assert.NotEqual(t, before, kept.Cookie("pastime_refresh"))
		assert.Len(t, page.IDs("data-device"), 2)
	}
	assert.False(t, usual.SignedIn())
	site.Env.RequireKeysAsListed(t)
	site.Env.Clock.Add(180 * day)
	assert.False(t, kept.SignedIn())

	refused := site.Visitor().Post("/signup", "username", "mina", "password", webtest.Password).Is(422)
	assert.False(t, refused.Has("[name=remember][checked]"), "a form that comes back keeps its tick as it was")
}
