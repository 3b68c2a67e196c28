package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/llm/llmtest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// slowCoach returns a tab of someone who has hobbies that are due a summary, and the gate that holds the model's answers.
func slowCoach(t *testing.T, hobbies int) (*tab, *llmtest.Gate) {
	t.Helper()
	model, gate := llmtest.New(t), llmtest.NewGate()
	model.Always(gate.Then(llmtest.Helpful))
	site := webtest.New(t, func(c *config.Config) { c.AIURL, c.AIModel = model.URL, llmtest.Model })
	site.Env.Clock.Flow()
	site.RunInBackground()
	t.Cleanup(gate.Open)
	mina := site.Member("mina")
	for i := range hobbies {
		id := site.Hobby(mina.Viewer, fmt.Sprint("Hobby ", i), hobby.Private)
		for ago := range day.Date(5) {
			site.Record(mina.Viewer, id, site.Today(mina.Viewer)-ago-1, "")
		}
		if today := site.Today(mina.Viewer).String(); i >= 3 { // With more than three due, a tile is a row that has no coach.
			mina.Post(ui.HobbyPath(id)+"/pauses", "first", today, "last", today).Location()
		}
	}
	b := openAs(t, site, mina)
	// Without its look every 30 seconds, a page has only the stream to go by.
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.setInterval = () => 0`})
	return b, gate
}

func (b *tab) counts(selector string, n int) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelectorAll(%q).length === %d`, selector, n))
}

func (b *tab) hasLooked() {
	b.t.Helper()
	b.until(`performance.getEntriesByType("resource").some(e => e.name.endsWith("/summary"))`)
	b.sees("[data-pending]")
}

func TestRecordWorksWhileTheModelHangsAndTheSummariesArriveLater(t *testing.T) {
	t.Parallel()
	b, gate := slowCoach(t, 6)
	b.visit("/")
	b.counts("[data-pending]", 6)
	b.hasLooked()
	b.click(`[action*="/days/"] button`)
	b.sees(`[data-done="true"] [data-pending]`)

	gate.Open()
	b.counts("[data-summary]", 6)
	b.counts("[data-pending]", 0)
}

func TestAskingEveryHobbyForIdeasLeavesRecordWorking(t *testing.T) {
	t.Parallel()
	b, _ := slowCoach(t, 6)
	b.visit("/")
	b.sees("[data-pending]")
	eval[bool](b, `!document.querySelectorAll('[action$="/suggestions"] button').forEach(button => button.click())`)
	b.reads("#toast", "still thinking")
	b.click(`[action*="/days/"] button`)
	b.sees(`[data-done="true"]`)
}

func TestASummaryThatLandsWhileThereIsNoStreamShowsWhenItOpens(t *testing.T) {
	t.Parallel()
	b, gate := slowCoach(t, 1)
	b.visit("/")
	b.visit(eval[string](b, `document.querySelector(".summary").getAttribute("hx-get")`) + "?page=1")
	b.until(`performance.getEntriesByType("resource").some(e => e.name.endsWith("?page=1"))`)
	b.sees("[data-pending]")
	eval[bool](b, `dispatchEvent(new Event("pagehide"))`)
	gate.Open()
	b.site.AwaitJobs("summary")

	eval[bool](b, `dispatchEvent(new Event("pageshow"))`)
	b.reads("[data-summary]", "Summary 1.")
}

func TestVisibleWindowsShareOneStream(t *testing.T) {
	t.Parallel()
	b, gate := slowCoach(t, 1)
	b.visit("/")
	b.hasLooked()
	path := ui.HobbyPath(eval[int64](b, `Number(document.querySelector("[data-hobby]").dataset.hobby)`))
	eval[bool](b, `!!(window.others = [])`)
	for range 7 { // more than a browser has connections
		call(b, runtime.Evaluate, runtime.EvaluateParams{
			Expression: fmt.Sprintf(`others.push(open(%q, "_blank", "popup"))`, path), UserGesture: new(true),
		})
		b.until(`others.at(-1).performance.getEntriesByType("resource").some(e => e.name.endsWith("/summary"))`)
	}
	assert.True(t, eval[bool](b, `[window, ...others].every(w => !w.document.hidden)`))

	eval[bool](b, `!others.pop().close()`) // It held the stream.
	gate.Open()
	b.until(`[window, ...others].every(w => w.document.querySelector("[data-summary]"))`)
}
