package signin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

func signInWith(site *webtest.Site, key *webtest.Passkey) *webtest.Response {
	c := site.Visitor()
	return c.Post("/login", "passkey", key.Answer(c, "sign-in"))
}

func TestSomeoneSignsUpWithAPasskeyAndHasNoPassword(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Member("taken")
	mina, key := site.Visitor(), site.NewPasskey()

	early := mina.HTMX().Post("/passkeys/challenges", "purpose", "sign-up", "username", "Taken").Is(422)
	assert.Equal(t, "username", early.Header.Get("X-Refused-Field"), "before the device makes a passkey in vain")
	mina.Post("/signup", "username", "mina", "passkey", key.Answer(mina, "sign-up", "username", "mina")).Location()

	assert.True(t, mina.SignedIn())
	site.Visitor().Post("/login", "username", "mina", "password", "").Is(422)
	elsewhere := site.Visitor()
	answer := elsewhere.Post("/login", "passkey", key.Answer(elsewhere, "sign-in"), "remember", "on", "next", "/feed")
	assert.Equal(t, "/feed", answer.Location())
	assert.Equal(t, 180, refreshDays(t, answer))
	assert.Contains(t, elsewhere.Get("/settings/account").Text("[data-passkey-id]"), "Last used")
	site.Env.RequireKeysAsListed(t)
}

func TestAPasskeyDoesNotGetPastTheSignUpPolicy(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, func(c *config.Config) { c.Signup = "invite" })
	path, err := site.Accounts.InvitationPath(t.Context())
	require.NoError(t, err)
	invitation, first, second := path[len("/signup?invitation="):], site.Visitor(), site.Visitor()
	first.HTMX().Post("/passkeys/challenges", "purpose", "sign-up", "username", "mina").Is(403)
	late := site.NewPasskey().Answer(second, "sign-up", "username", "ben", "invitation", invitation)

	first.Post("/signup", "username", "mina", "invitation", invitation,
		"passkey", site.NewPasskey().Answer(first, "sign-up", "username", "mina", "invitation", invitation)).Location()

	second.Post("/signup", "username", "ben", "invitation", invitation, "passkey", late).Is(403)
}

func TestAnAnswerWorksOnceForItsOwnPurposeAndFromASoundPasskey(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, visitor := site.Member("mina"), site.Visitor()
	key := mina.AddPasskey()
	refusal := func(answer *webtest.Response) string { return answer.Is(422).Text("[data-refusal]") }

	answer := key.Answer(visitor, "sign-in")
	site.Visitor().Post("/login", "passkey", answer).Location()
	assert.Contains(t, refusal(visitor.Post("/login", "passkey", answer)), "already used")
	answer = key.Answer(visitor, "sign-in")
	site.Env.Clock.Add(16 * time.Minute)
	assert.Contains(t, refusal(visitor.Post("/login", "passkey", answer)), "too long")
	refusal(mina.Post("/settings/proof", "passkey", key.Answer(mina, "sign-in")))
	refusal(mina.Post("/settings/passkeys", "passkey", site.NewPasskey().Answer(mina, "sign-up", "username", "new")))

	for name, spoil := range map[string]func(*webtest.Passkey){
		"on another site":       func(p *webtest.Passkey) { p.Origin = "http://localhost:1" },
		"without its holder":    func(p *webtest.Passkey) { p.Unverified = true },
		"a copy that is behind": func(p *webtest.Passkey) { p.Count = 0 },
	} {
		spoilt := *key
		spoil(&spoilt)
		assert.Contains(t, refusal(signInWith(site, &spoilt)), "could not be checked", name)
	}
	assert.Contains(t, refusal(signInWith(site, site.NewPasskey())), "opens no account")
	site.SetStatus(mina.Viewer, "suspended")
	assert.Contains(t, refusal(signInWith(site, key)), "suspended")
}

func TestAResetShowsTheOtherWaysIn(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	mina.AddPasskey()
	link, err := site.Accounts.ResetPath(t.Context(), mina.ID)
	require.NoError(t, err)

	page := site.Visitor().Post(link, "password", webtest.Password).Follow()

	assert.Len(t, page.IDs("data-passkey-id"), 1)
}
