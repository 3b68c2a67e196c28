package browser

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// onDayForm opens today's form of a new hobby, as someone with a password.
func onDayForm(t *testing.T) (*tab, *webtest.Client) {
	t.Helper()
	site := newSite(t)
	mina := site.Visitor()
	mina.Post("/signup", "username", "mina", "password", "a long password").Is(http.StatusSeeOther)
	b := openAs(t, site, mina)
	b.visit(mina.Post("/hobbies", "name", "Guitar").Location() + "/days/2026-03-11")
	return b, mina
}

func TestBackFromAResultShowsAWholePage(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	joon := site.Person("joon")
	id := site.Record(joon, site.Hobby(joon, "Sketching", hobby.Public), site.Today(joon), "The ridge")
	b := open(t, site)

	b.visit("/feed")
	b.write("#q", "ridge")
	b.until(`location.search === "?q=ridge"`)
	b.click(`#results a[href="` + ui.RecordPath(id) + `"]`)
	b.reads("h1", "Sketching")
	eval[bool](b, `!history.back()`)

	b.reads("#results [data-record]", "The ridge")
	b.sees("nav a")
	b.do(chromedp.Reload())
	b.reads("#q", "ridge")
}

func TestANoteOutlastsTheEndOfTheSignIn(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	b.write("#note", "Scales, slowly")
	mina.Post("/logout").Is(http.StatusSeeOther)

	b.click("#record-form .button.primary")
	b.write("#username", "mina")
	b.write("#password", "a long password"+kb.Enter)

	b.reads("#note", "Scales, slowly")
	b.reads("#toast", "not saved yet")
	b.sees(`[data-today="0/1"]`)
}

// A site on plain HTTP has no service worker, and so no queue.
func TestASaveWithoutANetworkOrAQueueSaysSoAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	b.beforeEachPage(`delete Navigator.prototype.serviceWorker`)
	b.do(chromedp.Reload())
	b.write("#note", "Scales, slowly")

	b.offline(true)
	b.click("#record-form .button.primary")
	b.reads("#record-form .problem:focus", "could not be reached")
	b.offline(false)
	eval[bool](b, `!document.querySelector("#record-form").requestSubmit()`)

	b.reads("[data-record]", "Scales, slowly")
	assert.Equal(t, "1", mina.Get("/").Mark("data-stickers"))
}

func TestTheEnterThatConfirmsACompositionSubmitsNothing(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.click("#activity")
	eval[bool](b, `!document.addEventListener("htmx:beforeRequest", (e) => window.sent ||= e.target.id === "record-form")`)

	call(b, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "곡", SelectionStart: 1, SelectionEnd: 1})
	call(b, input.InsertText, input.InsertTextParams{Text: "곡"})
	// Safari sends this key after the composition has ended.
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 229})
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: "Enter"})

	assert.False(t, eval[bool](b, `!!window.sent`))
	assert.Equal(t, "곡", eval[string](b, `document.querySelector("#activity").value`))
	b.write("#activity", kb.Enter)
	b.reads("[data-record]", "곡")
}

func TestAnOpenDashboardTurnsToTheNextDay(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	site.Record(mina.Viewer, site.Hobby(mina.Viewer, "Guitar", hobby.Private), site.Today(mina.Viewer), "")
	b := openAs(t, site, mina)
	b.visit("/")
	b.sees(`[data-today="1/1"]`)

	site.Env.Clock.Add(13 * time.Hour)
	eval[bool](b, `{ const now = Date.now; Date.now = () => now() + 13 * 3600e3; true }`)

	b.sees(`[data-today="0/1"]`)
	b.sees(`[data-done="false"]`)
	b.reads("main time", "Thursday")
}
