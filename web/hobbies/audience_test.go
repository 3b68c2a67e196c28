package hobbies_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

func TestWideningOldRecordsAsksFirstAndTellsNobody(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	joon := g.Site.Member("joon")
	g.Site.Follow(joon.Viewer, g.Viewer)
	g.Practise(3, 0)
	g = g.Later(time.Minute)
	_, newer := g.Site.Share(g.Site.Member("haru"), "Newer")
	g = g.Later(time.Minute)
	seen := func() int { return len(joon.Get("/people/mina").IDs("data-record")) }

	form := g.Get(g.Page().Attr(`a[href$="/audience"]`, "href")).Form("#from").Fill("audience", "public", "first", (g.Today - 1).String())
	asked := form.Send().Is(422)
	assert.Contains(t, asked.Text("[role=alert]"), "2 records")
	assert.Zero(t, seen())

	asked.Form("[name=widens]").Send().Location()
	asked.Form("[name=widens]").Send().Location()
	assert.Equal(t, 2, seen())
	assert.Empty(t, g.Site.Told(joon.Viewer))
	assert.Equal(t, newer, joon.Get("/feed?sort=new").IDs("data-record")[0])

	g.Put(g.Day(0), "audience", "private").Location()
	assert.Contains(t, asked.Form("[name=widens]").Send().Is(422).Text("[role=alert]"), "1 record,", "an old answer is not for a new question")
}

func TestNarrowingOldRecordsTakesThemOutOfTheFeedAtOnce(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	g.Practise(2, 1)
	g.Put(g.Day(0), "audience", "private").Location()
	require.Len(t, g.Site.Visitor().Get("/feed?sort=new").IDs("data-record"), 2)

	page := g.Put(g.Path+"/audience", "audience", "friends", "from", "public").Follow()

	assert.Equal(t, "Only me1Friends2Everyone0", page.Text("main dl"))
	assert.Empty(t, g.Site.Visitor().Get("/feed?sort=new").IDs("data-record"))
	assert.True(t, g.Put(g.Path+"/audience").Is(422).Has("#audience-fault"))
	assert.True(t, g.Put(g.Path+"/audience", "audience", "private", "first", "2026-03-02", "last", "2026-03-01").Is(422).Has("#last-fault"))
}

func TestDatesWithNoRecordBetweenThemAreNotCalledSaved(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	g.Practise(1, 0)

	assert.Contains(t, g.Put(g.Path+"/audience", "audience", "private", "last", "2020-02-01").Is(422).Text(".problem"), "no records between")
}
