//go:build firefox

package firefox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestTheMainFlows(t *testing.T) {
	site := webtest.AtLocalhost(t, webtest.WithLoopback, webtest.WithProvider(t, "home"))
	site.Env.Clock.Flow()
	site.RunInBackground()
	f := start(t, site, startPushService(t))
	f.do("WebAuthn:AddVirtualAuthenticator", object{
		"protocol": "ctap2", "transport": "internal", "hasResidentKey": true, "hasUserVerification": true, "isUserConsenting": true, "isUserVerified": true,
	})

	f.visit("/signup")
	f.write("#username", "mina")
	f.click("[data-passkey]")
	f.write("#name", "Guitar\uE007") // Enter
	f.find("[data-hobby]")

	f.linkAndSignInAgain()
	f.recordOffline()
	f.takePushes() // last, as a notification takes the focus that passkeys need

	f.signOut()
	f.until(`navigator.serviceWorker.ready.then((r) => r.pushManager.getSubscription()).then((left) => !left)`)
	f.until(`caches.match("/offline").then((kept) => kept?.text()).then((html) => html?.includes("Guitar") === false)`)
}

func (f *firefox) signOut() {
	f.visit("/settings")
	f.click(`[action="/logout"] button`)
	f.find("[data-signed-out]")
}

func (f *firefox) takePushes() {
	f.visit("/hobbies/1/reminder")
	f.click(`[name=hour] [value="20"]`)
	f.click("[data-reminder] button")
	f.find(".notice")
	f.visit("/settings/push")
	f.click(`[data-here] [action$="/tests"] button`)
	f.until(`navigator.serviceWorker.ready.then((r) => r.getNotifications()).then((shown) => shown[0]?.title === "It works!")`)
}

func (f *firefox) recordOffline() {
	large, heic := filepath.Join(f.t.TempDir(), "large.jpg"), filepath.Join(f.t.TempDir(), "phone.heic")
	require.NoError(f.t, os.WriteFile(large, picturetest.JPEG(f.t, 3200, 1600), 0o600))
	require.NoError(f.t, os.WriteFile(heic, picturetest.SidewaysHEIC(f.t), 0o600))
	f.visit("/")
	f.until(`caches.match("/offline").then((kept) => kept?.text()).then((html) => !!html?.includes("Guitar"))`)
	f.site.OutOfReach.Store(true)

	f.click("[data-hobby] .primary")
	f.find("[data-waiting]")
	f.visit("/")
	f.click("#offline [data-done=true] summary")
	f.write("[type=file]", large+"\n"+heic)
	f.write("textarea", "On the train")
	f.click("details .primary")
	f.reads("#waiting", "On the train")
	f.until(`document.querySelector("#waiting img").naturalWidth === 1600`)

	f.site.OutOfReach.Store(false)
	f.visit("/")
	f.find(`#dashboard:has([data-done=true]) #waiting[hidden]`)
	assert.Equal(f.t, 2, f.site.Env.Count(f.t, `SELECT count(*) FROM photos p JOIN records r ON r.id = p.record_id WHERE r.note = 'On the train'`))
}

func (f *firefox) linkAndSignInAgain() {
	f.visit("/settings/proof")
	f.click("[data-passkey=prove]")
	f.click("[data-provider=home]")
	f.write("#who", "mina\uE007")
	f.find("[data-login]")

	f.signOut()
	f.visit("/login")
	f.click("[data-provider=home]")
	f.write("#who", "mina\uE007")
	f.find("#dashboard")

	f.signOut()
	f.visit("/login")
	f.click("[data-passkey]")
	f.find("#dashboard")
}
