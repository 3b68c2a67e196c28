package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/web/webtest"
)

func TestTwelveHobbiesFitAPhoneAndATapMovesNoneOfThem(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	for _, category := range hobby.Categories[:12] {
		site.Practise(mina, mina.Post("/hobbies", "category", string(category)).ID(), 1)
	}
	b := openAs(t, site, mina)
	const lastFoot = `[...document.querySelectorAll("[data-hobby]")].pop().getBoundingClientRect().bottom + scrollY`

	b.visit("/")
	foot := eval[float64](b, lastFoot)
	assert.Less(t, foot, eval[float64](b, `document.querySelector("nav").getBoundingClientRect().top`))

	b.click("button[id^=record-today]")
	b.reads("[data-reward]", "2 in a row")
	assert.InDelta(t, foot, eval[float64](b, lastFoot), 16)
	b.click("[data-undo]")
	b.sees(`[data-today="0/12"]`)
	b.until(`document.activeElement.matches(".tile-row button[id^=record-today]")`)
}

func TestAMomentMovesNoButtonAndADoubleTapIsOneTap(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	site.Hobby(mina.Viewer, "Chess", hobby.Private)
	b := openAs(t, site, mina)
	b.visit("/")
	const nextTop = `document.querySelector("#record-today-2").getBoundingClientRect().top + scrollY`
	top := eval[float64](b, nextTop)
	// The test says when each tap was made, so that a slow machine does not part them.
	tap := func() {
		b.sees("#record-today-1")
		eval[bool](b, `document.querySelector("#record-today-1").dispatchEvent(Object.defineProperty(
			new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }), "timeStamp", { value: window.at = (window.at ?? 0) + 200 }))`)
	}

	tap()
	b.sees("[data-moment]")
	eval[bool](b, `!addEventListener("click", () => (window.reached = true))`)
	tap()

	assert.False(t, eval[bool](b, `!!window.reached`))
	assert.InDelta(t, top, eval[float64](b, nextTop), 24)
}

func TestAMomentIsStillForSomeoneWhoAsksForReducedMotion(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	for motion, moves := range map[string]bool{"no-preference": true, "reduce": false} {
		who := site.Member(motion)
		site.Hobby(who.Viewer, "Guitar", hobby.Private)
		b := openAs(t, site, who)
		b.prefer("prefers-reduced-motion", motion)

		b.visit("/")
		b.click("button[id^=record-today]")
		b.sees("[data-moment]")

		assert.Equal(t, moves, eval[bool](b, `[...document.querySelectorAll("main *")].some(e => getComputedStyle(e).animationName !== "none")`))
	}
}

func TestTheRewardAndTheWideDashboardAreAccessible(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	site.Befriend(mina.Viewer, joon.Viewer)
	_, theirs := site.Share(joon, "Scales")
	for _, category := range hobby.Categories[:5] {
		mina.Post("/hobbies", "category", string(category)).Location()
	}
	b := openAs(t, site, mina)
	b.do(chromedp.EmulateViewport(1280, 800))

	b.visit("/")
	b.click("button[id^=record-today]")
	b.sees(`[data-month-days="1"]`)
	b.click(fmt.Sprint("#cheer-", theirs))
	b.sees(`[data-friend-record] [aria-pressed="true"]`)
	b.auditThis()

	b.visit("/hobbies/3/today")
	b.click(".save-bar button")
	b.sees("[data-moment]")
	b.auditThis()
}

func TestNothingShiftsAsTheDashboardLoads(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id, _ := site.Share(mina, "")
	site.Practise(mina, id, 1, 2, 3, 4)
	for width, last := range map[int64]string{390: "[data-summary]", 1280: "main:has([data-summary]) [data-month-days]"} {
		b := openAs(t, site, mina)
		b.do(chromedp.EmulateViewport(width, 800))

		b.visit("/")
		b.sees(last)

		assert.Empty(t, eval[[]string](b, `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => {
			const observer = new PerformanceObserver(() => {});
			observer.observe({ type: "layout-shift", buffered: true });
			resolve(observer.takeRecords().map((shift) => shift.sources.map(({ node }) => node?.outerHTML?.slice(0, 200)).join()));
		})))`), width)
	}
}

func TestARestDaysTileStaysWhereItWasTappedAndOffersANote(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	mina.Post("/hobbies", "name", "Chess", "weekdays", "sun").Location()
	b := openAs(t, site, mina)
	const top = `document.querySelector("#tile-2").getBoundingClientRect().top + scrollY`
	b.visit("/")
	was := eval[float64](b, top)

	b.click("#record-today-2")

	b.reads("#tile-2", "first Chess sticker")
	b.sees("#tile-2 .tile-actions")
	assert.InDelta(t, was, eval[float64](b, top), 1)
}
