package settings_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestChangingAWayInTakesAFreshProofOnThatDevice(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	key, others := mina.AddPasskey(), site.Member("ben").AddPasskey()
	mina.AddPasskey()
	site.Env.Clock.Add(account.ProofLifetime)
	unproved := site.As(mina.Viewer)
	requireAllRefused := func(c *webtest.Client) {
		t.Helper()
		for _, answer := range []*webtest.Response{
			c.Delete("/settings/passkeys/1"), c.Delete("/settings/password"), c.Delete("/settings/logins/1"), c.Delete("/settings/account"),
			c.Post("/settings/password", "password", webtest.Password), c.Post("/settings/email", "email", "mina@example.com"),
			c.HTMX().Post("/passkeys/challenges", "purpose", "add"),
		} {
			require.Contains(t, answer.Is(422).Body, "confirm it’s you first")
		}
	}
	requireAllRefused(mina)
	assert.False(t, mina.Get("/settings/account").Has("[type=password]"), "she has no password to be asked for")

	assert.Contains(t, mina.Post("/settings/proof", "passkey", others.Answer(mina, "prove")).Is(422).Text("[data-refusal]"), "not a way")
	mina.Post("/settings/proof", "password", "").Is(422)
	unproved.Post("/settings/proof", "passkey", key.Answer(mina, "prove")).Is(422)
	mina.Post("/settings/proof", "passkey", key.Answer(mina, "prove")).Location()

	requireAllRefused(unproved)
	mina.Delete("/settings/passkeys/3").Location()
	mina.Get("/settings/account").Form("#delete-form").Send().Location()
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM passkeys WHERE account_id = $1`, mina.ID))
}

func TestNobodyRemovesTheirLastWayIn(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.SignUp("mina")
	mina.ID = 1
	mina.Post("/settings/proof", "password", webtest.Password).Location()
	assert.Contains(t, mina.Delete("/settings/password").Is(422).Text("[data-refusal]"), "last way")

	mina.AddPasskey()
	site.Env.Exec(t, `UPDATE passkeys SET host = 'old.example'`)
	require.NoError(t, site.Accounts.AddLogin(t.Context(), mina.Viewer, account.Login{Issuer: "https://dropped.example", Subject: "1"}))
	mina.Delete("/settings/password").Is(422) // Neither of those works here.

	mina.AddPasskey()
	mina.AddPasskey()
	var refused atomic.Int32
	removals := []string{"/settings/password", "/settings/passkeys/2", "/settings/passkeys/3"}
	testenv.Together(t, len(removals), func(i int) error {
		if mina.Delete(removals[i]).Status == http.StatusUnprocessableEntity {
			refused.Add(1)
		}
		return nil
	})
	assert.EqualValues(t, 1, refused.Load())
	for range 2 {
		mina.Delete("/settings/logins/1").Location()
	}
}

func TestAPasskeyIsNamedOnlyByItsOwner(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina").With("User-Agent", "Mozilla/5.0 (iPhone) Safari/604.1")
	mina.AddPasskey()
	mina.AddPasskey()
	form := func(id int) webtest.Form {
		return mina.Get("/settings/account").Form(fmt.Sprintf(`[data-passkey-id="%d"] details form`, id))
	}
	stale := form(1)
	assert.Equal(t, "Safari · iPhone", mina.Get("/settings/account").Attr("#passkey-1", "value"))

	long := strings.Repeat("a", 61)
	refused := form(1).Fill("name", long).Send().Is(422)
	assert.Equal(t, []string{long, "Safari · iPhone"}, []string{refused.Attr("#passkey-1", "value"), refused.Attr("#passkey-2", "value")})
	assert.Equal(t, "<Phone>", form(1).Fill("name", "<Phone>").Send().Follow().Attr("#passkey-1", "value"))
	stale.Fill("name", "Other").Send().Is(409)

	ben := site.Member("ben").Prove()
	ben.Put("/settings/passkeys/1", "name", "Mine").Is(404)
	ben.Delete("/settings/passkeys/1").Is(404)
}
