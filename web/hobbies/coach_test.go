package hobbies_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/llm/llmtest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func withModel(model *llmtest.Server) func(*config.Config) {
	return func(c *config.Config) { c.AIURL, c.AIModel, c.AIKey = model.URL, llmtest.Model, llmtest.Key }
}

func TestBuiltInIdeasComeThreeAtATimeUntilTheQuotaEnds(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	path := ui.HobbyPath(site.Hobby(mina.Viewer, "Guitar", hobby.Private))

	for i, left := range []string{"2", "1", "0"} {
		page := mina.Post(path + "/suggestions").Follow()
		assert.Equal(t, left, page.Mark("data-quota-left"))
		assert.Len(t, page.Marks("data-suggestion"), 3*(i+1))
		assert.NotContains(t, page.Text("main"), "AI")
	}
	page := mina.Post(path + "/suggestions").Is(429)

	assert.Len(t, page.Marks("data-suggestion"), 9)
	added := mina.HTMX().With("HX-Target", ui.IdeasID).Put(page.Attr("[data-suggestion] form", "action")).OK()
	assert.Equal(t, page.Find("[data-suggestion] p").First().Text(), added.Text("[data-activity] a"))
}

func TestADoubleTapAsksTheCoachOnce(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	path := ui.HobbyPath(site.Hobby(mina.Viewer, "Guitar", hobby.Private))

	for page, left := range []string{"2", "1", "0"} {
		form := mina.Get([]string{"/", "/", path}[page]).Form(`[action$="/suggestions"] button`)
		form.Send().Location()
		assert.Equal(t, left, form.Send().Follow().Mark("data-quota-left"))
	}
}

func TestAFailingModelCostsNothingAndItsTextStaysText(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t)
	site := webtest.New(t, withModel(model))
	mina := site.Member("mina")
	path := ui.HobbyPath(site.Hobby(mina.Viewer, "Guitar", hobby.Private))
	model.Next(llmtest.Truncated(), llmtest.Ideas("<img src=x> one", "two", "three"))

	assert.Equal(t, "3", mina.Post(path+"/suggestions").Is(503).Mark("data-quota-left"))
	page := mina.Post(path + "/suggestions").Follow()

	assert.Contains(t, page.Text("[data-suggestion]"), "<img src=x> one")
	assert.Contains(t, page.Text("#ideas"), llmtest.Model)
}

func TestASummaryIsItsOwnFragmentAndReadsNotesOnlyAfterOptingIn(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t)
	site := webtest.New(t, withModel(model))
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	path := ui.HobbyPath(id) + "/summary"
	site.Practise(mina, id, 0, 1, 2, 3)
	assert.Empty(t, mina.Get(path).OK().Body)

	site.Practise(mina, id, 6)
	assert.Equal(t, path, mina.Get("/").Attr(".summary", "hx-get"))
	assert.Empty(t, model.Calls(), "no page waits for the model")
	site.RunInBackground()
	site.AwaitJobs("summary")
	assert.Equal(t, "Summary 1.", mina.Get(path).Text("[data-summary]"))
	assert.Equal(t, "Summary 1.", mina.Get(path+"?page=1").Text("main [data-summary]"))
	assert.NotContains(t, model.Calls()[0].Body, "Scales")

	mina.Put("/settings/coach-notes").Location()
	mina.Get("/").OK()
	site.AwaitJobs("summary")
	assert.Equal(t, "2026-03-11", mina.Get(path).Attr("time", "datetime"))
	assert.Contains(t, model.Calls()[1].Body, "Scales")
}

func TestAnIdeaDoesNotWriteOverTodaysRecordUnseen(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	path, oneTap := ui.HobbyPath(id), `[data-suggestion] [action*="/days/"]`
	page := mina.Post(path + "/suggestions").Follow()
	assert.True(t, page.Has(oneTap))
	assert.Equal(t, path+"#ideas", page.Attr(`[action$="/suggestions"] [name=next]`, "value"))

	site.Practise(mina, id, 0)
	page = mina.Get(path)

	assert.False(t, page.Has(oneTap))
	assert.False(t, mina.HTMX().With("HX-Target", ui.IdeasID).Post(path+"/suggestions").OK().Has(oneTap))
	form := mina.Get(page.Attr("[data-suggestion] a", "href"))
	assert.Equal(t, page.Find("[data-suggestion] p").First().Text(), form.Attr("#activity", "value"))
	assert.Equal(t, "Scales", form.Text("#note"))
}

func TestASecondIdeaOfTheDaySaysWhatItReplaces(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Day(0), "activity", "Scales").Location()
	page := g.Post(g.Path + "/suggestions").Follow()

	assert.Contains(t, g.Get(page.Attr("[data-suggestion] a", "href")).Text("[data-replaces]"), "Scales")
	assert.False(t, g.Get(g.Day(0)).Has("[data-replaces]"))
}
