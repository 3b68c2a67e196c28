package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// inNextFrame taps an element, and evaluates an expression just before the browser next paints. Only then does the tap's request leave.
func (b *tab) inNextFrame(selector, expression string) string {
	b.t.Helper()
	b.sees(selector)
	return eval[string](b, fmt.Sprintf(`new Promise((resolve) => {
		const { send } = XMLHttpRequest.prototype;
		XMLHttpRequest.prototype.send = function (body) {
			requestAnimationFrame(() => (resolve(String(%[2]s)), send.call(this, body)));
		};
		document.querySelector(%[1]q).click();
		XMLHttpRequest.prototype.send = send;
	})`, selector, expression))
}

func TestATapOnRecordShowsAtOnceAndIsTakenBackIfItIsRefused(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	guitar := mina.Post("/hobbies", "name", "Guitar").ID()
	b := openAs(t, site, mina)
	b.visit("/")
	const shown = `[".promised", ".record-tap .icon"].map((part) => document.querySelector(part).checkVisibility())`
	assert.Equal(t, "false,false", eval[string](b, `String(`+shown+`)`))
	site.Env.Exec(t, `DELETE FROM hobbies WHERE id = $1`, guitar)

	assert.Equal(t, "true,true", b.inNextFrame(".record-tap button", shown))

	b.reads("#toast", "Nothing was saved.")
	b.until(`String(` + shown + `) === "false,false"`)
}

func TestAReactionShowsAtOnceAndIsTakenBackIfItFails(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	record := mina.Put(ui.DayPath(mina.Post("/hobbies", "name", "Guitar").ID(), site.Today(mina.Viewer)), "audience", "public").Location()
	b := openAs(t, site, joon)
	b.visit(record)
	const button = "[data-reaction] > button"
	const state = `((b) => [b.ariaPressed, b.querySelector("use").href.baseVal, b.querySelector("[data-count]").textContent])(document.querySelector("` + button + `"))`
	fails := func(selector, atOnce, before string) {
		t.Helper()
		site.OutOfReach.Store(true)
		assert.Equal(t, atOnce, b.inNextFrame(selector, state))
		b.sees("#toast:not(:empty)")
		b.until(fmt.Sprintf(`String(%s) === %q`, state, before))
		site.OutOfReach.Store(false)
	}

	fails(button, "true,#i-heart,1", "false,#i-heart,0")
	assert.Equal(t, "true,#i-fire,1", b.inNextFrame("[name=kind][value=fire]", state))
	b.sees("[data-reacted=true]")
	fails("[name=kind][value=wow]", "true,#i-wow,1", "true,#i-fire,1")
	fails(button, "false,#i-heart,0", "true,#i-fire,1")
}

func TestTheLastOfSeveralTapsOnASlowLinkIsTheReactionThatStays(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	_, id := site.Share(site.Member("mina"), "Scales")
	b := openAs(t, site, site.Member("joon"))
	b.visit(ui.RecordPath(id))
	taps := func(selectors ...string) {
		b.sees("[data-reaction]:not(.htmx-request)")
		eval[bool](b, fmt.Sprintf(`!%q.split(",").forEach((selector) => document.querySelector("[data-reaction] " + selector).click())`, strings.Join(selectors, ",")))
	}

	taps("> button", "[value=wow]", "[value=fire]", "summary")
	b.sees(`[data-reacted=true][data-reactions="1"] details[open] [value=fire][aria-pressed=true]`)
	assert.Equal(t, 3, site.Env.Count(t, `SELECT kind FROM reactions`))

	taps("[value=clap]", "> button")
	b.sees(`[data-reacted=false][data-reactions="0"]`)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM reactions`))
}

func TestASecondVisitAsksForNoPhotoAndAPrivateOneIsNoLongerServed(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	day := ui.DayPath(mina.Post("/hobbies", "name", "Guitar").ID(), site.Today(mina.Viewer))
	mina.Upload(day, []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 800, 600)}}, "_method", "PUT", "audience", "public").Location()
	b := openAs(t, site, joon)
	fetched := func() bool {
		b.visit("/feed?sort=new")
		b.until(photosLoaded + `.length === 1`)
		return eval[bool](b, photosLoaded+`[0].transferSize > 0`)
	}
	assert.True(t, fetched())
	b.visit("/")
	assert.False(t, fetched())
	address := eval[string](b, `document.querySelector(".photos img").getAttribute("src")`)

	mina.Put(day, "audience", "private").Location()

	b.visit("/feed?sort=new")
	assert.Zero(t, eval[int](b, `document.querySelectorAll(".photos").length`))
	assert.Equal(t, 404, eval[int](b, fmt.Sprintf(`fetch(%q).then(({ status }) => status)`, address)))
}

const photosLoaded = `performance.getEntriesByType("resource").filter(({ name }) => name.includes("/photos/"))`
