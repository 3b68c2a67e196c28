package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
)

func TestATapThatHangsOutlivesItsPage(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.site.Stalled.Store(true)
	p.click("[data-hobby] .primary")
	p.sees("form.htmx-request")
	p.site.Stalled.Store(false)

	p.visit("/settings")

	p.sees(`[data-today="1/1"]`)
	assert.Len(t, p.days(), 1)
}

func TestAnUploadThatStallsIsQueued(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.visit(ui.DayPath(p.guitar, p.today))
	p.write("#note", "With a photo")
	p.choose("#photos", "a.jpg", picturetest.SidewaysJPEG(t))
	eval[bool](p.tab, `{ const later = setTimeout; !!(window.setTimeout = (act, wait) => wait === 30000 ? (window.giveUp = act, 0) : later(act, wait)) }`)
	p.site.Stalled.Store(true)
	p.click("#record-form .primary")
	p.until(`document.querySelector("[data-upload]").value === 1`)
	p.site.Stalled.Store(false)

	eval[bool](p.tab, `!giveUp()`)

	p.sees("#dashboard [data-done=true]")
	assert.Equal(t, "With a photo", p.note(p.today))
	assert.Equal(t, 1, p.site.Env.Count(t, `SELECT count(*) FROM photos`))
}

func TestYesterdaysButtonsWaitWhileTheNewDayIsFetched(t *testing.T) {
	t.Parallel()
	p := newPhone(t, []string{"name", "Run"})
	p.mina.Put(ui.DayPath(p.guitar, p.today)).Location()
	p.visit("/")
	eval[bool](p.tab, `!!(document.querySelector("[name=minutes]").value = "5")`)
	p.site.Stalled.Store(true)

	p.later(24 * time.Hour)

	p.sees("main[inert]")
	p.site.Stalled.Store(false)
	p.sees(fmt.Sprintf(`main:not([inert]) time[datetime="%s"]`, p.today+1))
}

func TestADraftKeepsItsOtherFieldsWhenItIsSavedOffline(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	path := ui.DayPath(p.guitar, p.today)
	p.visit(path)
	p.write("#activity", "Scales")
	p.click("[name=sticker][value=tough]")
	p.write("#note", "Slowly")
	p.offline(true)
	p.do(chromedp.Reload())
	p.reads("#offline", "needs a signal")
	p.click("details[open] .primary")
	p.reads("#waiting", "Scales")

	p.offline(false)

	p.sees("#record-form [value=tough]:checked")
	assert.Equal(t, "Scales", p.mina.Get(path).Attr("#activity", "value"))
}

func TestASignOutWithoutAnAnswerSaysSoAndIsFinishedLater(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.visit(ui.DayPath(p.guitar, p.today))
	p.write("#note", "A secret")
	p.visit("/settings")
	eval[bool](p.tab, `!!(window.confirm = () => true)`)
	p.offline(true)

	p.click("[data-unsent].button")

	p.reads("#toast", "may still be signed in")
	p.offline(false)
	p.mina.Post("/logout").Location() // as if it had arrived
	p.visit("/")
	p.keeps("secret", false)
	p.keeps("data-plan=", false)
}

func TestHidingAPageWhileItSavesNeitherSendsTwiceNorLosesARefusedEntry(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.beforeEachPage(`document.addEventListener("htmx:beforeSend", () => document.dispatchEvent(new Event("visibilitychange")))`)
	p.visit(ui.DayPath(p.guitar, p.today))
	p.write("#note", "From the phone")
	p.mina.Put(ui.DayPath(p.guitar, p.today), "note", "From the laptop").Location()
	p.offline(true)
	p.click("#record-form .primary")
	p.sees("#offline #waiting li")
	p.offline(false)

	p.click("#dashboard [data-refused] a")

	p.reads("[data-theirs=note]", "From the laptop")
	p.keeps(`"page":`, false)
	assert.Empty(t, eval[string](p.tab, `document.getElementById("toast").textContent`))
	p.visit("/")
	p.reads("#waiting li:only-child[data-refused]", "From the phone")
}
