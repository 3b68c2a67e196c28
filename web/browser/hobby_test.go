package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
)

func (b *tab) choose(selector, name string, data []byte) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), name)
	require.NoError(b.t, os.WriteFile(file, data, 0o600))
	b.sees(selector)
	b.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file}))
	b.reads(".files li", name)
}

func TestAPhotoUploadsWithProgressAndAFailureKeepsTheNote(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.write("#note", "The ridge")
	b.choose("#photos", "a.jpg", picturetest.HEIC())
	eval[bool](b, `!document.addEventListener("htmx:xhr:progress", () => window.shown ||= !document.querySelector("[data-upload]").hidden)`)

	b.click("#record-form .button.primary")
	b.reads("#photos-fault", "damaged")
	b.reads("#note", "The ridge")
	b.sees(".files ul:empty")
	assert.True(t, eval[bool](b, `!!window.shown`))

	b.choose("#photos", "b.jpg", picturetest.SidewaysJPEG(t))
	b.click("#record-form .button.primary")
	b.until(`document.querySelector(".photos img")?.naturalHeight === 80`)
}

func TestTheCoachAndTheCalendarWorkInPlace(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	for ago := range day.Date(5) {
		site.Record(mina.Viewer, id, site.Today(mina.Viewer)-ago-1, "")
	}
	b := openAs(t, site, mina)

	b.visit("/")
	b.reads("[data-summary]", "Guitar")
	b.click(`[action$="/suggestions"] button`)
	b.sees(`[data-quota-left="2"]`)
	b.click(`[action$="/suggestions"] button`)
	b.sees(`[data-quota-left="1"]`)
	b.click("[data-suggestion] button")
	b.sees("[data-activity]")
	b.click("#calendar-left")
	b.reads("#calendar-title", "February")
	b.click(`[data-suggestion] [action*="/days/"] button`)
	b.sees(`main:has([data-reward]) [data-record] .tag`)
}

func TestAnImportRunsToItsEndAndIsUndone(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	b := openAs(t, site, site.Member("mina"))

	b.visit("/settings/import")
	b.choose("#file", "history.csv", []byte("date,hobby\n03/04/2021,Chess\n03/04/2021,Piano\n"))
	b.click("#import-form .primary")
	b.click("[value=dmy]")
	b.click("main .button.primary")
	b.click(`[name=hobby][value="1"]`)
	b.click("main .button.primary")

	b.reads(`[data-import="done"]`, "Records added: 1.")
	b.sees(`[data-today="0/1"]`)

	b.click(`[action$="/undo"] button`)
	b.reads(`[data-import="undone"]`, "Records removed: 1.")
}

// tabTo presses Tab until the element has the focus, and then the keys.
func (b *tab) tabTo(selector, keys string) {
	b.t.Helper()
	b.sees(selector)
	for presses := 0; !eval[bool](b, "document.activeElement.matches(`"+selector+"`)"); presses++ {
		require.Less(b.t, presses, 80, "Tab never reaches %s", selector)
		b.do(chromedp.KeyEvent(kb.Tab))
	}
	b.do(chromedp.KeyEvent(keys))
}

func TestTheDailyLoopWorksByKeyboard(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	joon := site.Person("joon")
	id := site.Record(joon, site.Hobby(joon, "Sketching", hobby.Public), site.Today(joon), "The ridge")
	b := openAs(t, site, site.Member("mina"))

	b.visit("/hobbies/new")
	b.tabTo("[name=category]", kb.ArrowRight+kb.Enter)
	b.reads("[data-hobby]", "Reading")
	b.tabTo("#dashboard .primary", kb.Enter)
	b.sees(`[data-today="1/1"]`)
	b.visit(ui.RecordPath(id))
	b.tabTo(".menu summary", kb.Enter)
	b.tabTo("[value=fire]", " ")
	b.sees(`[data-reacted="true"]`)
	b.tabTo("textarea", "Lovely"+kb.Tab+kb.Enter)
	b.reads("[data-comment]", "Lovely")
}
