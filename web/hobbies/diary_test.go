package hobbies_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestADiaryPagesByDayAndJumpsToAMonth(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	assert.Contains(t, g.Get(g.Path+"/diary").Text("main"), "becomes a page here")
	want := make([]int64, 50)
	for _, ago := range rand.New(rand.NewPCG(20, 2)).Perm(len(want)) {
		want[ago] = g.Put(g.Day(day.Date(ago))).ID()
	}

	first := g.Get(g.Path + "/diary")
	g.Delete(ui.RecordPath(want[3])).Location() // The later pages stay as they were.
	assert.Equal(t, want, first.AllIDs("data-record"))

	assert.Equal(t, 3, first.Find("#month option").Length())
	february := g.Get(g.Path + "/diary?month=2026-02")
	assert.Equal(t, want[11:], february.AllIDs("data-record"))
	assert.Equal(t, g.Path+"/diary", february.Attr("a[rel=prev]", "href"))
	third := g.Get(g.Get(first.Attr("a[rel=next]", "href")).Attr("a[rel=next]", "href"))
	assert.Equal(t, want[20:40], g.Get(third.Attr("a[rel=prev]", "href")).IDs("data-record"))
	assert.Empty(t, g.Get(g.Path+"/diary?month=2020-01").OK().IDs("data-record"))
}

func TestADiaryIsFilteredAndNumbersItsDaysAsTheirPagesDo(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	joon := g.Site.Member("joon")
	g.Site.Befriend(g.Viewer, joon.Viewer)
	for ago := range day.Date(45) {
		g.Put(g.Day(ago), "activity", []string{"Scales", "Chords & <more>"}[ago%2], "audience", string(hobby.Audiences[ago%3])).Location()
	}
	g.Put(g.Day(0), "activity", "A secret").Location()

	for c, want := range map[*webtest.Client]int{g.Client: 22, joon: 15, g.Site.Visitor(): 7} {
		page := c.Get(g.Path + "/diary")
		assert.Equal(t, c == g.Client, strings.Contains(page.Body, "A secret"))
		page = c.Get(page.Attr(`.chips a:contains("Chords")`, "href"))
		assert.Len(t, page.AllIDs("data-record"), want)
		for _, id := range page.IDs("data-record") {
			assert.Equal(t, c.Get(ui.RecordPath(id)).Text("h1"), strings.TrimSuffix("Guitar, "+page.Text("#"+ui.CardID(id)+" header .hint"), ", "))
		}
	}
}

func TestAPhotoLeadsToTheNextThatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	for _, ago := range []day.Date{2, 6, 0} {
		files := []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 20, 10)}, {Field: "photos", Name: "b.jpg", Data: picturetest.JPEG(t, 21, 10)}}
		g.Upload(g.Day(ago), files, "_method", "PUT").Location()
	}
	g.Put(g.Day(1)).Location()
	g.Put(g.Day(2), "audience", "private").Location()

	for c, want := range map[*webtest.Client]int{g.Client: 3, g.Site.Visitor(): 2} {
		diary := c.Get(g.Path + "/diary?photos=1")
		assert.Len(t, diary.IDs("data-record"), want)
		slides := diary.Find(".photos a").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("href", "") })
		require.Len(t, slides, 2*want)
		around := slices.Concat([]string{""}, slides, []string{""})
		for i, path := range slides {
			page := c.Get(path).OK()
			assert.Equal(t, []string{around[i], around[i+2]}, []string{page.Attr("[rel=prev]", "href"), page.Attr("[rel=next]", "href")})
		}
	}
}

func TestASearchIsLimitedToOneOfOnesOwnHobbies(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	guitar := g.Put(g.Day(0), "note", "Scales").ID()
	piano := g.Site.Record(g.Viewer, g.Site.Hobby(g.Viewer, "Piano", hobby.Private), g.Today, "Scales")
	theirs, _ := g.Site.Share(g.Site.Member("joon"), "Scales")

	mine := g.Get("/search?q=scales&scope=mine")
	assert.Equal(t, []int64{piano, guitar}, mine.IDs("data-record"))
	assert.Equal(t, []int64{piano}, g.Get(mine.Attr(`#own-hobbies a:contains("Piano")`, "href")).IDs("data-record"))
	fromDiary := g.Get(g.Path+"/diary").Form("[name=q]").Fill("q", "scales")
	assert.Equal(t, []int64{guitar}, g.Get("/search?"+fromDiary.Values.Encode()).IDs("data-record"))
	g.Get("/search?q=scales&hobby=" + ui.Number(theirs)).Is(404)
}

func TestTheDashboardRemembersAYearAgoEvenOfAnArchivedHobby(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Day(364), "note", "A day late").Location()
	assert.False(t, g.Get("/").Has("[data-year-ago]"))

	g.Put(g.Day(365), "note", "First clean F chord").Location()
	g.Put(g.Path + "/archive").Location()

	page := g.Get("/")
	assert.Contains(t, page.Text("[data-year-ago]"), "First clean F chord")
	assert.False(t, page.Has("[data-hobby]"))
}
