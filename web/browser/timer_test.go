package browser

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pastime/internal/platform/day"
	"pastime/views/ui"
)

func TestATimerTicksOnEveryPageAndMoreIsAddedInPlace(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	path := mina.Post("/hobbies", "name", "Running", "unit", "km", "weekly_amount", "20").Location()
	b := openAs(t, site, mina)

	b.visit("/")
	b.click("[id^=timer-button]")
	b.reads("[data-timer] [role=timer]", "00:01")
	site.Env.Clock.Add(20 * time.Minute)
	b.visit("/feed")
	b.reads("[data-timer] [role=timer]", "20:0")

	site.As(mina.Viewer).Delete(path + "/timer").Location()
	eval[bool](b, `document.dispatchEvent(new Event("visibilitychange"))`)
	b.until(`!document.querySelector("[data-timer]")`)

	b.visit("/")
	for _, total := range []string{"2.6", "5.2"} {
		b.click("[data-hobby] summary")
		b.write("[name=amount]", "2,6"+kb.Enter)
		b.reads("[data-hobby]", total+" of 20 km this week")
		b.until(`document.activeElement.matches("summary")`)
	}
	b.click("[data-hobby] summary")
	b.write("[name=amount]", "1,200"+kb.Enter)
	b.reads("[data-hobby] .field-error", "two ways")
}

func TestStoppingATimerKeepsWhatIsBeingWritten(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	path := mina.Post("/hobbies", "name", "Running").Location()
	b := openAs(t, site, mina)

	for page, then := range map[string]func(){
		path + "/edit": func() { b.reads("#purpose", "A half marathon") },
		"/":            func() { b.sees(`[data-hobby][data-done="true"] [id^=timer-button]:not(.danger), [data-reward]`) },
	} {
		mina.Put(path + "/timer").Location()
		site.Env.Clock.Add(10 * time.Minute)
		b.visit(page)
		if page != "/" {
			b.write("#purpose", "A half marathon")
		}
		b.click("[data-timer] button")
		b.reads("#toast", "added to Wednesday")
		b.until(`!document.querySelector("[data-timer]")`)
		then()
	}
}

func TestBackFromAQuestionThatWasAnsweredReturnsToItsForm(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	path := mina.Post("/hobbies", "name", "Running", "unit", "km").Location()
	mina.Put(path+"/days/"+site.Today(mina.Viewer).String(), "amount", "5").Location()
	b := openAs(t, site, mina)

	b.visit(path + "/edit")
	b.write("#unit", "h"+kb.Enter)
	b.click("[name=unit_change][value=rename]")
	b.click("[data-unit-question] button")
	b.sees("[data-hobby]")
	eval[bool](b, `!history.back()`)

	b.sees("#unit")
}

func TestArrowKeysTurnAHobbysPhotos(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	id, _ := site.Share(mina, "")
	for ago := range day.Date(2) {
		site.Photo(mina.Viewer, id, site.Today(mina.Viewer)-ago)
	}
	b := openAs(t, site, mina)

	b.visit(ui.DiaryPath(id))
	b.click(".photos a")
	b.until(`document.readyState === "complete" && !!document.querySelector("a[rel=next].round")`)
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.reads("h1", "day 1")
}
