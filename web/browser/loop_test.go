package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

func TestANewcomerRecordsReactsAndSearches(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	joon := site.Person("joon")
	sketching := site.Hobby(joon, "Sketching", hobby.Public)
	oldest := site.Record(joon, sketching, site.Today(joon)-30, "등산을 하고 능선을 그렸다")
	for ago := range day.Date(24) {
		site.Record(joon, sketching, site.Today(joon)-ago, "Ten minutes of hands")
	}
	b := open(t, site)
	call(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Pacific/Auckland"})

	b.visit("/")
	b.click(`main a[href="/signup"]`)
	b.write("#username", "mina")
	b.write("#password", "a long password"+kb.Enter)
	b.click(`[name=category][value=music]`)
	b.click(`main .button.primary`)
	b.sees(`time[datetime="2026-03-12"]`) // Auckland is a day ahead of the site.
	b.click(`[data-hobby] button`)
	b.sees(`[data-done="true"][data-stickers="1"][data-streak="1"] .sticker.fresh`)
	b.sees(`[data-moment="1"]`)
	b.sees(`[data-today="1/1"]`)
	b.reads("#announcer", "You earned a sticker")
	assert.Equal(t, "button done", eval[string](b, `document.activeElement.className`))

	b.click(".tile-actions a")
	b.write("#note", "First clean F chord")
	b.write("#audience", "Everyone")
	b.click("#record-form .button.primary")
	b.reads("[data-record]", "First clean F chord")

	b.click(`nav a[href="/feed"]`)
	b.sees("a[rel=next]")
	eval[bool](b, `!scrollTo(0, document.body.scrollHeight)`)
	card := fmt.Sprintf(`[data-record="%d"]`, oldest)
	b.click(card + " button")
	b.sees(card + `[data-reacted="true"][data-reactions="1"]`)
	assert.Equal(t, 26, eval[int](b, `document.querySelectorAll("[data-record]").length`))
	assert.Eventually(t, func() bool { return site.Visitor().Get("/feed").IDs("data-record")[0] == oldest }, timeout, timeout/500)

	b.write("#q", "산")
	b.reads("#results [data-record]", "등산을")
}

func TestTheDailyLoopWorksWithoutJavaScript(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	joon := site.Person("joon")
	site.Record(joon, site.Hobby(joon, "Sketching", hobby.Public), site.Today(joon), "The ridge")
	b := openAs(t, site, site.Member("mina"))
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})

	b.visit("/hobbies/new")
	b.write("#name", "Guitar"+kb.Enter)
	b.sees("[data-hobby]")
	b.click("[data-hobby] button")
	b.sees(`body:has([data-today="1/1"]) [data-moment="1"]`)
	b.visit("/feed")
	b.write("#q", "ridge"+kb.Enter)
	b.sees("#results mark") // The feed that is being left has the same card.
	b.click("#results [data-record] button")
	b.click(`#results [data-reacted="true"] button`)
	b.sees(`#results [data-reacted="false"]`)
	assert.Equal(t, "undefined", eval[string](b, `typeof htmx`))
}
