package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// phone is Mina's, on the dashboard, once it has kept the offline page. She plays the guitar daily, and it is a Wednesday.
type phone struct {
	*tab
	mina   *webtest.Client
	guitar int64
	today  day.Date
}

func newPhone(t *testing.T, more ...[]string) phone {
	t.Helper()
	site := newSite(t)
	p := phone{mina: site.Member("mina")}
	p.guitar, p.today = p.mina.Post("/hobbies", "name", "Guitar").ID(), site.Today(p.mina.Viewer)
	for _, fields := range more {
		p.mina.Post("/hobbies", fields...).Location()
	}
	p.tab = openAs(t, site, p.mina)
	p.beforeEachPage(`const now = Date.now; Date.now = () => now() + Number(localStorage.getItem("ahead"))`)
	p.visit("/")
	p.keeps("Guitar", true)
	return p
}

// keeps waits until a text is, or is not, anywhere in what the browser stores for the site.
func (b *tab) keeps(text string, is bool) {
	b.t.Helper()
	b.until(fmt.Sprintf(`(async () => {
		const entries = await new Promise((resolve) => {
			const opening = indexedDB.open("pastime");
			opening.onupgradeneeded = () => opening.transaction.abort();
			opening.onerror = (event) => (event.preventDefault(), resolve([]));
			opening.onsuccess = () => {
				opening.result.transaction("queue").objectStore("queue").getAll().onsuccess = ({ target }) => resolve(target.result);
				opening.result.close();
			};
		});
		const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).matchAll()));
		const texts = await Promise.all(kept.flat().map((answer) => answer.text()));
		return !!navigator.serviceWorker.controller && JSON.stringify([entries, texts, localStorage]).includes(%q) === %t;
	})()`, text, is))
}

// later moves the site's clock and the phone's.
func (p phone) later(d time.Duration) {
	p.site.Env.Clock.Add(d)
	eval[bool](p.tab, fmt.Sprintf(`!localStorage.setItem("ahead", Number(localStorage.getItem("ahead")) + %d)`, d.Milliseconds()))
}

func (p phone) days() []string {
	p.t.Helper()
	return p.mina.Get(ui.DiaryPath(p.guitar)).Marks("data-record")
}

func (p phone) note(d day.Date) string { return p.mina.Get(ui.DayPath(p.guitar, d)).Text("#note") }

// writeOffline saves a note on the offline page.
func (p phone) writeOffline(note string) {
	p.t.Helper()
	p.click("[data-hobby] summary")
	p.write("[data-hobby] textarea", note)
	p.click("[data-hobby] details .primary")
	p.reads("#waiting", note)
}

func TestATapWithoutSignalIsSentOnceForItsOwnDay(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.offline(true)

	p.click("[data-hobby] .primary")
	p.reads("#toast", "Saved on this device")
	p.sees("[data-waiting]:focus")
	p.auditThis()

	p.later(24 * time.Hour)
	p.sees(fmt.Sprintf(`#offline:has(time[datetime="%s"]) [data-done=false]`, p.today+1)) // The page that was left open is not yesterday's.
	p.offline(false)

	p.sees(`#dashboard [data-done=false][data-stickers="1"]`)
	p.sees("#waiting[hidden]")
	assert.Len(t, p.days(), 1)
	_, err := p.site.Records.On(t.Context(), p.mina.Viewer, p.guitar, p.today)
	assert.NoError(t, err)
}

func TestTheAppOpensWithoutSignalOnTodayAndQueuesANoteWithAPhoto(t *testing.T) {
	t.Parallel()
	p := newPhone(t, []string{"name", "Run", "weekdays", "wed"}, []string{"name", "Swim", "weekdays", "fri"}, []string{"name", "Read", "per_week", "1"})
	p.visit("/offline")
	p.offline(true)
	p.click(`[data-hobby="4"] [data-one-tap] button`)
	p.reads("#waiting", "Read")
	p.later(48 * time.Hour)

	p.visit("/feed")

	p.reads("#offline", "You’re offline")
	p.reads("#offline time", "13")
	p.sees(`[data-today="0/2"]`)
	assert.Equal(t, []string{"true", "false", "true", "false"}, eval[[]string](p.tab, `[...document.querySelectorAll("[data-hobby]")].map((h) => h.dataset.due)`))
	p.click("[data-hobby] summary")
	p.choose("[data-hobby] [type=file]", "a.jpg", picturetest.SidewaysJPEG(t))
	p.write("[data-hobby] textarea", "On the train")
	p.auditThis()
	p.click("[data-hobby] details .primary")
	p.sees(`body:has([data-today="1/2"]) #waiting img`)
	p.do(chromedp.Reload())
	p.writeOffline("Twice.")

	p.offline(false)
	p.sees(`[href="/feed"][aria-current]`)
	assert.Contains(t, []string{"On the trainTwice.", "Twice.On the train"}, p.note(p.today+2))
	assert.Equal(t, 1, p.site.Env.Count(t, `SELECT count(*) FROM photos`))
	assert.Equal(t, 2, p.site.Env.Count(t, `SELECT count(*) FROM records`))
	p.keeps(`draft 1 `, false)
}

func TestAQueuedNoteThatMeetsANewerOneShowsBoth(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.visit(ui.DayPath(p.guitar, p.today))
	p.write("#note", "From the phone")
	p.choose("#photos", "a.jpg", picturetest.SidewaysJPEG(t))
	p.mina.Put(ui.DayPath(p.guitar, p.today), "note", "From the laptop").Location()
	p.offline(true)
	p.click("#record-form .primary")
	p.reads("#offline #waiting", "From the phone")

	p.offline(false)

	p.reads("#dashboard [data-refused]", "From the phone")
	p.reads("#dashboard [data-refused]", "From the laptop")
	p.auditThis()
	p.click("[data-refused] a")
	p.reads("[data-theirs=note]", "From the laptop")
	p.write("#note", "Both.")
	p.do(chromedp.Reload())
	p.reads("[data-theirs=note]", "From the laptop")
	p.reads("#note", "Both.")
	p.click("#record-form .primary")
	p.sees("[data-record] .photos img")
	assert.Contains(t, p.note(p.today), "From the phone")
	p.keeps(`"refusal"`, false)
}

func TestAQueueWaitsForItsOwnAccountAndGoesWhenThatSignsOut(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	ben := p.site.Member("ben")
	ben.Post("/hobbies", "name", "Pottery").Location()
	p.offline(true)
	p.visit("/")
	p.writeOffline("A secret")
	p.site.Env.Exec(t, `DELETE FROM devices WHERE account_id = $1`, p.mina.ID)
	p.site.Env.Clock.Add(time.Hour)

	p.offline(false)
	p.sees(`body[data-viewer=""]`)
	p.reads("#toast", "not sent yet")
	p.keeps("data-plan=", false)
	p.become(p.site.As(ben.Viewer))
	p.visit("/")
	p.keeps("Pottery", true)
	p.sees("#waiting[hidden]")
	p.visit("/settings")
	p.click("[data-unsent].button")
	p.sees("[data-signed-out]")
	p.keeps("Pottery", false)
	assert.Zero(t, p.site.Env.Count(t, `SELECT count(*) FROM records`))

	p.mina = p.site.As(p.mina.Viewer)
	p.become(p.mina)
	p.visit("/")
	p.sees(`#dashboard [data-done=true]`)
	assert.Equal(t, "A secret", p.note(p.today))

	p.offline(true)
	p.visit("/")
	p.writeOffline(", unsent")
	p.site.Env.Exec(t, `UPDATE records SET note = 'Changed'`)
	p.offline(false)
	p.sees("#dashboard [data-refused]")
	p.visit("/settings")
	eval[bool](p.tab, `!!(window.confirm = (text) => (window.warned = text) && window.sure)`)
	p.click("[data-unsent].button")
	p.until(`window.warned?.includes("not sent yet")`)
	eval[bool](p.tab, `window.sure = true`)
	p.click("[data-unsent].button")
	p.sees("[data-signed-out]")
	p.keeps("secret", false)
	p.keeps("Guitar", false)
	p.keeps("Sign in once the signal is back", true)
}

func TestAnAdditionWithoutSignalIsAddedOnceEach(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.mina.Put(ui.DayPath(p.guitar, p.today), "minutes", "5").Location()
	p.visit("/")
	p.offline(true)
	for waiting := 1; waiting <= 2; waiting++ {
		p.click("[data-hobby] summary")
		p.write("[name=minutes]", "10\r")
		p.sees(fmt.Sprintf("#waiting li:nth-child(%d)", waiting))
	}

	p.offline(false)

	p.reads("[data-hobby]", "25 min")
}
