package browser

import (
	"testing"

	"github.com/chromedp/cdproto/webauthn"
	"github.com/stretchr/testify/assert"

	"pastime/web/webtest"
)

// withAuthenticator gives the browser a passkey provider whose holder agrees to everything, the autofill's offer too.
func (b *tab) withAuthenticator() {
	b.t.Helper()
	call(b, webauthn.Enable, webauthn.EnableParams{})
	call(b, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: webauthn.AuthenticatorProtocolCtap2, Transport: webauthn.AuthenticatorTransportInternal,
		HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
}

func TestAPasskeySignsUpSignsInFromAutofillAndProves(t *testing.T) {
	t.Parallel()
	site := webtest.AtLocalhost(t)
	site.Member("taken")
	b := open(t, site)
	b.withAuthenticator()
	b.visit("/signup")

	b.write("#username", "taken")
	b.click("[data-passkey]")
	b.until(`document.getElementById("username").validationMessage.includes("taken")`)
	b.write("#username", "2")
	b.click("[data-passkey]")
	b.sees(`[action="/hobbies"]`)

	b.signOut()
	b.visit("/login?next=/settings/account")
	b.click("[data-add-passkey]")
	b.click("[data-passkey=prove]")
	b.click("[data-passkey=add]")
	b.reads("#toast", "already has a passkey")
	b.click("[data-passkey-id] button.small")
	b.reads("[data-refusal]", "last way")
	b.auditThis()
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM passkeys WHERE used_at IS NOT NULL`))
}

func TestAProviderIsLinkedAndSignsInAcrossSitesInTheInstalledApp(t *testing.T) {
	t.Parallel()
	site := webtest.AtLocalhost(t, webtest.WithProvider(t, "home"))
	site.SignUp("mina")
	b := open(t, site)
	b.beforeEachPage(`const media = matchMedia; window.matchMedia = (query) => query.includes("standalone") ? { matches: true } : media(query)`)
	b.visit("/settings/account")
	b.write("#username", "mina")
	b.write("#password", webtest.Password+"\r")

	b.click(`.rows a[href="/settings/proof"]`)
	b.write("#password", webtest.Password+"\r")
	b.click("[data-provider=home]")
	b.write("#who", "m\r")
	b.reads("[data-login]", "Linked as")

	b.signOut()
	b.visit("/login?next=/settings/account")
	b.sees("[name=remember]:checked")
	b.click("[data-provider=home]")
	b.write("#who", "m\r") // The provider asks again, as someone else may have the phone by now.
	b.reads("[data-device]", "180 days")

	b.visit("/settings/proof")
	b.click("[data-provider=home]")
	b.write("#who", "m\r")
	b.reads(".notice", "it’s you")

	b.signOut()
	b.visit("/login")
	b.click("[data-provider=home]")
	b.write("#who", "a newcomer\r")
	b.sees("form:has([name=ticket])")
	b.auditThis()
}
