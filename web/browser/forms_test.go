package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/picture/picturetest"
)

const today = "/hobbies/1/days/2026-03-11"

func (b *tab) seesInView(selector string) {
	b.t.Helper()
	b.sees(selector + ":focus")
	b.until(`(({ top }) => top >= 0 && top < innerHeight - 80)(document.activeElement.getBoundingClientRect())`)
}

func TestPhotosAddUpAndOnlyTheBadOneIsTakenOut(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.choose("#photos", "first.jpg", picturetest.JPEG(t, 9, 9))
	b.choose("#photos", "broken.jpg", []byte("not a picture"))
	b.choose("#photos", "unwanted.jpg", picturetest.JPEG(t, 10, 9))
	b.choose("#photos", "second.jpg", picturetest.JPEG(t, 11, 9))
	b.until(`document.querySelector(".files li img").naturalWidth > 0`)
	b.click(".files li:nth-child(3) button")

	b.click("#record-form .button.primary")

	b.reads("#photos-fault", "broken.jpg")
	b.seesInView("#photos-fault")
	assert.Equal(t, "first.jpg second.jpg", eval[string](b, `[...document.querySelector("#photos").files].map(f => f.name).join(" ")`))
	b.click("#record-form .button.primary")
	b.until(`document.querySelectorAll("[data-record] .photos img").length === 2`)
}

func TestAProxysOwnPageIsNeverSwappedIn(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	site, err := url.Parse(b.site.URL)
	require.NoError(t, err)
	var status atomic.Int32
	through := httputil.NewSingleHostReverseProxy(site)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			through.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(int(status.Load()))
		_, _ = w.Write([]byte("<html><h1>From the proxy</h1></html>"))
	}))
	t.Cleanup(proxy.Close)
	t.Cleanup(proxy.CloseClientConnections)
	b.do(chromedp.Navigate(proxy.URL + today))
	b.write("#note", "Scales, slowly")

	status.Store(http.StatusRequestEntityTooLarge)
	b.click("#record-form .button.primary")
	b.reads("#record-form .problem", "too large")
	b.seesInView("#record-form .problem")
	b.do(chromedp.Reload())
	b.reads("#note", "Scales, slowly")

	b.keeps("data-plan=", true)
	status.Store(http.StatusOK)
	b.click("#record-form .button.primary")
	b.reads("#waiting", "Scales, slowly")
}

func TestADraftThatOutlastsAReloadStillMeetsANewerNote(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	b.write("#note", "From the phone")
	mina.Put(today, "note", "From the laptop").Location()
	b.do(chromedp.Reload())
	b.reads("#note", "From the phone")

	b.click("#record-form .button.primary")
	b.reads("[data-theirs=note]", "From the laptop")
	b.seesInView("#record-form > .problem")
	b.do(chromedp.Reload())
	b.reads("#note", "From the phone")
	b.click("#record-form .button.primary")
	b.reads("[data-theirs=note]", "From the laptop")
	b.click("#record-form .button.primary")

	b.reads("[data-record]", "From the phone")
	assert.NotContains(t, eval[string](b, `JSON.stringify(localStorage)`), "phone")
}

func TestAFormWithoutTextLeavesAnotherTabsDraftAlone(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.write("#note", "From the first tab")
	draft := eval[string](b, `JSON.stringify(localStorage)`)
	b.visit("/")
	eval[bool](b, `localStorage.clear(), true`)
	b.visit(today)
	eval[bool](b, `Object.assign(localStorage, `+draft+`), true`) // as if this tab had been opened earlier

	b.write("#minutes", "5")
	b.click("#record-form .button.primary")
	b.sees("[data-record]")

	b.visit(today)
	b.reads("#note", "From the first tab")
}

func TestADraftCarriesOnlyWhatWasTouchedAndLeavesItsFirstTabStale(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	mina.Put(today, "audience", "public").Location()
	b.visit(today)
	b.write("#note", "Short")
	firstTab := eval[string](b, `document.querySelector("[name=version]").value`)
	mina.Put(today, "audience", "private").Location()

	b.do(chromedp.Reload())
	b.sees("#audience [value=private]:checked")
	b.write("#note", " and longer")
	b.click("#record-form .button.primary")
	b.reads("[data-record]", "and longer")

	mina.Put(today, "version", firstTab, "note", "Short", "audience", "public").Is(409)
}

func TestADraftThatChangedAFieldBackMeetsWhatItsFormHadSaved(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	mina.Put(today, "audience", "private").Location()
	b.visit(today)
	b.write("#note", "Scales")
	b.write("#audience", kb.End)
	mina.Put(today, "note", "Scales", "audience", "public").Location() // as a save whose answer was lost
	b.write("#audience", kb.Home)

	b.do(chromedp.Reload())
	b.sees("#audience [value=private]:checked")
	b.click("#record-form .button.primary")

	b.sees("[data-theirs=audience]")
}

func TestAFormCannotBeChangedWhileItIsOnItsWay(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.write("#note", "Scales")
	b.write("#activity", strings.Repeat("a", hobby.MaxActivity+1))

	assert.True(t, eval[bool](b, `document.querySelector("#record-form").requestSubmit(), document.querySelector("[name=audience]").disabled`))

	b.seesInView("#activity[aria-invalid]")
	b.sees("#photos:enabled")
}

func TestAReportsTextOutlastsAReloadAndDeletingAnAccountSaysSo(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.Member("jun")
	mina := site.Visitor()
	mina.Post("/signup", "username", "mina", "password", "a long password").Location()
	b := openAs(t, site, mina)
	b.visit("/people/jun/report")
	b.write("#detail", "Adverts")
	b.click(".choice")
	b.do(chromedp.Reload())
	b.reads("#detail", "Adverts")
	b.click("#report-form .button.primary")
	b.until(`location.pathname === "/settings/reports"`)

	b.visit("/settings/account")
	b.click("details:has(#delete-form) summary")
	b.write("#delete_password", "a long password")
	eval[bool](b, `[1, 2].every(() => !document.querySelector("#delete-form").requestSubmit())`)

	b.reads("body", "Your account is deleted")
}

func TestSettingsSaveTheBioWithThePictureAndRemoveIt(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.visit("/settings")
	b.write("#bio", "Strings")
	b.choose("#avatar", "me.jpg", picturetest.JPEG(t, 9, 9))
	b.click("[formaction][value=POST]")
	b.sees("img.avatar")
	b.reads("#bio", "Strings")

	b.click("[formaction][value=DELETE]")

	b.sees("span.avatar")
}

func TestThePhotoIsFirstOnScreenWithOrWithoutAScriptAndFirstForTheKeyboardWithOne(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	const shownFirst = `document.querySelector("#photos").getBoundingClientRect().top < document.querySelector("#minutes").getBoundingClientRect().top`
	b.until(shownFirst + ` && document.querySelector("#photos, #minutes").id === "photos"`)

	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.visit(today)

	b.until(shownFirst + ` && document.querySelector("#photos, #minutes").id === "minutes"`)
}

func TestAScriptSendsThePhotosAfterTheText(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	b.choose("#photos", "first.jpg", picturetest.JPEG(t, 9, 9))
	eval[bool](b, `!!(XMLHttpRequest.prototype.send = (body) => body && (window.sent = [...body.keys()]))`)

	b.click(".save-bar button")

	b.until(`window.sent?.includes("note") && sent.indexOf("photos") === sent.length - 1`)
}

func TestAChipFillsInTheActivityAndSaveStaysInReach(t *testing.T) {
	t.Parallel()
	b, mina := onDayForm(t)
	mina.Post("/hobbies/1/activities", "activity", "Scales").Location()
	b.do(chromedp.EmulateViewport(390, 600), chromedp.Reload())
	b.until(`scrollY === 0 && document.querySelector(".save-bar button").getBoundingClientRect().bottom <= innerHeight`)

	b.click(".chip")
	b.reads("#activity", "Scales")
	b.write("#activity", "!")
	b.until(`!document.querySelector("[name=chip]:checked")`)
	b.click(".save-bar button")

	b.reads("[data-record] .tag", "!")
}
