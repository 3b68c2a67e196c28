package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/views/ui"
	"pastime/web/webtest"
)

// withPushService stands a Phone in for the browser's own push service, which is on the internet.
func (b *tab) withPushService(p *webtest.Phone) {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: browser.PermissionSettingGranted,
		Origin: b.site.URL, BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	require.NoError(b.t, err)
	given := p.Fields()
	b.beforeEachPage(fmt.Sprintf(`
		const ask = Notification.requestPermission;
		Notification.requestPermission = () => (sessionStorage.setItem("asked", "yes"), ask());
		PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint: %q, keys: { p256dh: %q, auth: %q } }) })`, given[1], given[3], given[5]))
}

// deliver hands the service worker a push, as the browser does once it has decrypted it. It returns when the worker
// has shown it, as Chromium forgets a notification that is listed while it is being shown.
func (b *tab) deliver(payload []byte) {
	b.t.Helper()
	eval[bool](b, `!!(window.pushed = new BroadcastChannel("pushed"), pushed.onmessage = () => (pushed.close(), pushed = true))`)
	b.inWorker(`!!(registration.showNotification = (...given) =>
		ServiceWorkerRegistration.prototype.showNotification.apply(registration, given).then(() => new BroadcastChannel("pushed").postMessage("")))`)
	defer b.until(`window.pushed === true`)
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	updates := chromedp.Events(ctx, serviceworker.WorkerRegistrationUpdated)
	call(b, serviceworker.Enable, cdp.Empty{})
	defer call(b, serviceworker.Disable, cdp.Empty{})
	for update, err := range updates {
		require.NoError(b.t, err)
		for _, registration := range update.Registrations {
			call(b, serviceworker.DeliverPushMessage, serviceworker.DeliverPushMessageParams{Origin: b.site.URL, RegistrationID: registration.RegistrationID, Data: string(payload)})
			return
		}
	}
}

// inWorker runs a script in the site's service worker.
func (b *tab) inWorker(script string) {
	b.t.Helper()
	targets, err := chromedp.Targets(b.ctx)
	require.NoError(b.t, err)
	for _, target := range targets {
		if target.Type == "service_worker" && strings.HasPrefix(target.URL, b.site.URL+"/") {
			ctx, detach := chromedp.NewContext(b.ctx, chromedp.WithTargetID(target.TargetID), chromedp.WithDetachOnCancel())
			defer detach()
			require.True(b.t, eval[bool](&tab{t: b.t, ctx: ctx}, script))
			return
		}
	}
	require.Fail(b.t, "no service worker is running")
}

const shown = `navigator.serviceWorker.ready.then((registration) => registration.getNotifications())`

func TestSettingAReminderTurnsPushesOnAndItsActionRecordsTheDay(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, webtest.WithLoopback)
	site.Env.Clock.Flow()
	site.RunInBackground()
	mina := site.Member("mina")
	service, guitar := site.Member("other").Subscribe(), mina.Post("/hobbies", "name", "Guitar").ID()
	b := openAs(t, site, mina)
	b.withPushService(service)
	b.beforeEachPage(`navigator.setAppBadge = async (n) => (window.badge = n)`)
	b.visit(ui.ReminderPath(guitar))
	b.until(`window.badge === 1 && !sessionStorage.getItem("asked")`)

	eval[bool](b, fmt.Sprintf(`!!(document.querySelector("[name=hour]").value = "%d")`, site.Now().UTC().Hour()))
	b.click("[data-reminder] button")
	b.reads(".notice", "reminder")
	b.until(`!!sessionStorage.getItem("asked")`)

	site.Env.Exec(t, `UPDATE reminders SET last_day = last_day - 1`)
	require.NoError(t, site.Reminders.SendDue(t.Context()))
	var pushes []webtest.Received
	require.Eventually(t, func() bool { pushes = service.Take(); return len(pushes) > 0 }, timeout, webtest.Tick)
	message := service.Open(pushes[0])
	message.Record.Until = message.Record.Until.AddDate(100, 0, 0) // The browser's clock is not the site's.
	payload, err := json.Marshal(message)
	require.NoError(t, err)
	b.deliver(payload)
	b.until(shown + `.then(([n]) => n?.title.includes("Guitar") && n.actions[0].title === "Record")`)

	b.inWorker(`registration.getNotifications().then(([notification]) =>
		dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification, action: "record" }), { waitUntil() {} })))`)
	b.sees(`[data-today="1/1"]`)
	b.until(`window.badge === 0`)

	b.deliver([]byte(`{"title":"Left over","tag":"a","path":"/"}`))
	b.until(shown + `.then(([n]) => n?.title === "Left over")`)
	b.visit("/settings")
	b.click("[data-unsent].button")
	b.sees("[data-signed-out]")
	b.until(shown + `.then(({ length }) => length === 0)`)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM push_subscriptions`))
}

func TestAnIPhoneIsToldToPutTheAppOnItsHomeScreenFirst(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	b := openAs(t, site, mina)
	b.beforeEachPage(`navigator.standalone = false; delete window.PushManager`)

	b.visit("/settings/push")
	b.reads("main", "Add to Home Screen")
	b.sees("[data-push-state=possible][hidden] [data-push-on]")
	b.visit(mina.Post("/hobbies", "name", "Guitar").Location() + "/reminder")
	b.reads("[data-reminder]", "Add to Home Screen")
}
