package signin_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/doctor"
	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

// visit takes a browser to a provider and back, as someone who is known there by a name.
func visit(c *webtest.Client, key, name string, fields ...string) *webtest.Response {
	return c.Get(c.Post("/providers/"+key, fields...).Visit(name))
}

func TestSomeoneSignsUpAndInThroughAProvider(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, webtest.WithProvider(t, "home"))
	existing := site.Member("existing")
	site.Env.Exec(t, `UPDATE accounts SET email = 'mina@example.com'`)
	mina := site.Visitor()

	departure := mina.Get("/signup").Form("form").Press("[data-provider=home]")
	address, err := url.Parse(strings.TrimPrefix(departure.Header.Get("Refresh"), "0; url="))
	require.NoError(t, err)
	for _, name := range []string{"state", "nonce", "code_challenge"} {
		assert.NotEmpty(t, address.Query().Get(name), name)
	}
	back := departure.Visit("mina")
	assert.Contains(t, site.Visitor().Get(back).Is(422).Text("main"), "another browser")
	ticketed := mina.Get(back).Location()
	assert.False(t, mina.SignedIn(), "a matching address opens no account")
	assert.True(t, site.Visitor().Get(ticketed).Has("[type=password]"), "the ticket is this browser's")

	binding, form := mina.Cookie("pastime_visit"), mina.Get(ticketed).Form("form")
	form.Fill("username", existing.Username).Send().Is(422)
	assert.Equal(t, 180, refreshDays(t, form.Fill("username", "mina").Send()))
	secondTap := site.Visitor()
	secondTap.SetCookie("pastime_visit", binding)
	form.From(secondTap).Send().Location()
	assert.Equal(t, 2, site.Env.Count(t, `SELECT count(*) FROM accounts`))

	mina.Post("/logout").Location()
	form.Send().Is(422) // Back, on a shared phone
	mina.Get(back).Is(422)
	assert.False(t, mina.SignedIn())
	assert.Contains(t, visit(mina, "home", "").Is(422).Text("main"), "did not sign you in")
	signedIn := visit(mina, "home", "mina", "next", "/feed")
	assert.Equal(t, "/feed", signedIn.Location())
	assert.Equal(t, 7, refreshDays(t, signedIn))

	assert.Contains(t, visit(mina, "home", "someone", "purpose", "prove").Is(422).Text("main"), "not a way")
	mina.Delete("/settings/account").Is(422)
	visit(mina, "home", "mina", "purpose", "prove").Location()
	assert.Contains(t, mina.Delete("/settings/logins/1").Is(422).Body, "last way")
	mina.Delete("/settings/account").Location()
	assert.Contains(t, visit(mina, "home", "mina").Location(), "ticket=", "her login is free for a new account at once")
}

func TestAProviderIsLinkedFromInsideAnAccountAndThePolicyHolds(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, webtest.WithProvider(t, "home"), webtest.WithProvider(t, "work"), func(c *config.Config) { c.Signup = "invite" })
	mina, ben := site.Member("mina"), site.Member("ben")
	assert.Contains(t, visit(site.Visitor(), "home", "mina").Is(403).Text("main"), "No account here is linked")

	mina.Post("/providers/home", "purpose", "add").Is(422)
	visit(mina.Prove(), "home", "mina", "purpose", "add").Location()
	visit(mina, "home", "mina", "purpose", "add").Location()
	assert.Contains(t, visit(mina, "home", "second", "purpose", "add").Is(422).Text("main"), "Unlink it first")
	assert.Contains(t, visit(ben.Prove(), "home", "mina", "purpose", "add").Is(422).Text("main"), "someone else")
	visit(site.Visitor(), "work", "mina").Is(403) // The same subject at another provider is someone else.
	mina.Get(strings.Replace(mina.Post("/providers/work").Visit("mina"), "/work/", "/home/", 1)).Is(422)

	begun := ben.Post("/providers/work", "purpose", "add").Visit("ben")
	ben.SetCookie("pastime_session", mina.Cookie("pastime_session"))
	ben.Get(begun).Is(422)
	assert.Len(t, mina.Get("/settings/account").IDs("data-login"), 1)

	path, err := site.Accounts.InvitationPath(t.Context())
	require.NoError(t, err)
	first, second := site.Visitor(), site.Visitor()
	begin := first.Get(path).Form("form").Fill("username", "typed", "remember", "")
	newcomer := first.Get(begin.Press("[data-provider=work]").Visit("jun")).Follow()
	assert.True(t, newcomer.Has("#username[value=typed]") && !newcomer.Has("[name=remember][checked]"), "what they had said is kept")
	form := newcomer.Form("form")
	late := second.Get(second.Get(path).Form("form").Press("[data-provider=work]").Visit("ana")).Follow().Form("form")
	form.Send().Location()
	late.Send().Is(403)

	site.SetStatus(mina.Viewer, "suspended")
	assert.Contains(t, visit(site.Visitor(), "home", "mina").Is(422).Text("main"), "suspended")
}

func TestTheDoctorTriesEachProvidersSecret(t *testing.T) {
	t.Parallel()
	site := apptest.New(t, webtest.WithProvider(t, "home"), func(c *config.Config) { c.OIDC = append(c.OIDC, "x="+c.OIDC[0][len("home="):]+"/wrong") })
	levels := func() (found []doctor.Level) {
		for _, f := range site.Doctor().WaysIn(t.Context()) {
			assert.NotContains(t, f.Value, "a/secret")
			found = append(found, f.Level)
		}
		return found
	}

	assert.Equal(t, []doctor.Level{doctor.OK, doctor.OK, doctor.Failure}, levels())
	site.Config.Providers[0].Secret = "another"
	assert.Equal(t, []doctor.Level{doctor.OK, doctor.Failure, doctor.Failure}, levels())
}
