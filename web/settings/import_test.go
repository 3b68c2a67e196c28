package settings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

const wide = "Date,Day,Scales,Run (km),Floss,Sleep\n2026-03-01,Sun,x,5,yes,7\n2026-03-02,Mon,,4.5,no,8\n"

func confirm(t *testing.T, preview *webtest.Response, fields ...string) *webtest.Response {
	t.Helper()
	return preview.Form(`form:has([name=seen])`).Fill(fields...).Press(".primary")
}

func awaitImport(t *testing.T, who *webtest.Client, path string) *webtest.Response {
	t.Helper()
	require.Eventually(t, func() bool { return who.Get(path).Mark("data-import") == "done" }, webtest.Timeout, webtest.Tick)
	return who.Get(path)
}

func TestThePreviewShowsHowASheetWasReadAndTakesChanges(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.RunInBackground()
	mina, joon := site.Member("mina"), site.Member("joon")
	site.Share(mina, "Mine")
	joon.Put("/people/mina/follow")
	path := offer(mina, wide).Location()

	assert.True(t, mina.Get(path).Has(`[data-question=mark] [value="x=done"]`))
	preview := mina.Get(path + "?mark=x%3Ddone").OK()
	assert.Equal(t, []string{"1", "2", "1"}, preview.Marks("data-heatmap"))
	assert.Contains(t, preview.Text(`[data-sample="2026-03-02"]`), "4.5 km")
	assert.Equal(t, []string{"date", "ignore", "hobby", "hobby", "hobby", "ignore"}, preview.Marks("data-column"))

	form := preview.Form(`form:has([name=seen])`).Fill("column", "Sleep=hobby", "into:Scales", "Guitar", "name:Run", "Trails")
	form.Values["hobby"] = []string{"0", "1"}
	preview = form.Press(".primary").Follow()
	assert.Contains(t, preview.Text("body"), "Nothing is imported yet")
	assert.Equal(t, 3, preview.Find("[name=hobby][checked]").Length(), "Floss stays unticked")
	assert.Contains(t, preview.Text("main"), "Joins your hobby “Guitar”")

	refused := confirm(t, preview, "name:Run", strings.Repeat("x", 200)).Is(422)
	assert.Equal(t, strings.Repeat("x", 200), refused.Attr(`[name="name:Run"][aria-invalid]`, "value"))
	assert.Equal(t, 3, refused.Find("[name=hobby][checked]").Length())

	confirm(t, refused, "name:Run", "Trails").Location()
	assert.Contains(t, awaitImport(t, mina, path).Text("#import-state"), "Records added: 5. New hobbies: 2.")
	assert.Regexp(t, "Trails.*Sleep.*Guitar", mina.Get("/").Text("main"))
	assert.Len(t, joon.Get("/people/mina").IDs("data-record"), 1)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM notifications n JOIN accounts a ON a.id = n.account_id WHERE a.username = 'joon'`))
}

func TestAnAnswerThatGivesNoDaysCanBeTakenBack(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	path := offer(mina, "Date,Chess\n2026-03-01,x\n").Location()

	page := mina.Get(path + "?mark=x%3Dmissed&name:Chess=Go&skip=Chess")
	assert.Contains(t, page.Text("[data-refusal]"), "no day on which it was done")

	page = page.Form(`form:has([name=seen])`).Fill("mark", "x=done").Send().Follow()

	assert.Equal(t, []string{"1"}, page.Marks("data-planned"))
	assert.Equal(t, "Go", page.Attr(`[name="name:Chess"]`, "value"))
	assert.False(t, page.Has("[name=hobby][checked], [data-sample]"))
	assert.True(t, page.Form(`form:has([name=seen])`).Fill("hobby", "0").Send().Follow().Has("[data-sample]"), "Enter only updates the preview")
	assert.True(t, mina.Get(path+"?mark=nonsense").Is(422).Has("[data-question=mark]"))
}

func TestAnImportIsUndoneFromItsResult(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.RunInBackground()
	mina := site.Member("mina")
	path := offer(mina, "Date,Chess\n2026-03-10,yes\n2026-03-11,yes\n").Location()
	stale := mina.Get(path)
	confirm(t, stale).Location()
	undo := awaitImport(t, mina, path).Form(`[action$="/undo"]`)
	assert.Equal(t, []string{"2"}, mina.Get("/").Marks("data-stickers"))
	assert.Contains(t, mina.Delete(path).Follow().Text("body"), "already been confirmed")
	offer(mina, wide).Location()
	assert.True(t, mina.Get("/settings/import").Has(`a[href="`+path+`"]`), "another upload does not take its place")
	undo.From(site.Member("joon")).Send().Is(404)

	for range 2 {
		assert.Contains(t, undo.Send().Follow().Text("#import-state"), "Records removed: 2. Hobbies removed: 1.")
	}

	assert.Equal(t, "undone", confirm(t, stale).Follow().Mark("data-import"))
	assert.Empty(t, mina.Get("/").Marks("data-hobby"))
	assert.Empty(t, mina.Get("/search?q=chess").IDs("data-record"))
}

func TestAStalePreviewNeitherStartsAHobbyThatWasPickedNorEndsNowhere(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	guitar, _ := site.Share(mina, "Mine")
	path := offer(mina, "Date,Gitarre\n2026-03-01,yes\n2026-03-02,skip\n").Location()
	stale := mina.Get(path + "?into:Gitarre=Guitar")
	assert.Contains(t, stale.Text("[data-planned]"), "1 day becomes a pause of that hobby")
	mina.Put(fmt.Sprint("/hobbies/", guitar), "name", "Bass").Location()

	assert.Contains(t, confirm(t, stale).Is(422).Text("[data-planned]"), "Pick again")

	mina.Delete(path).Location()
	assert.Contains(t, confirm(t, stale).Is(404).Text("#import-form"), "no longer here")
}
