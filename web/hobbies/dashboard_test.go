package hobbies_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/web/webtest"
)

func TestTheDashboardPutsWhatIsDueFirstAndFoldsWhatIsDone(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	resting, done, due := mina.Post("/hobbies", "name", "A", "weekdays", "sun").ID(), site.Hobby(mina.Viewer, "B", hobby.Private), site.Hobby(mina.Viewer, "C", hobby.Private)
	site.Practise(mina, done, 1, 0)

	page := mina.Get("/")
	assert.Equal(t, []int64{due, done, resting}, page.IDs("data-hobby"))
	assert.True(t, page.Has(`details:not([open]) [data-done="true"]`))

	site.Practise(mina, due, 1, 0)
	assert.Equal(t, 2, mina.Get("/").Find(`details[open] [data-done="true"]`).Length(), "with nothing left, the day's stickers show")
}

func TestBesideTheDashboardAreFriendsOwnTodaysWithACheer(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(2, 0)
	site, today := g.Site, map[string]int64{}
	for _, name := range []string{"friend", "ahead", "private", "followed"} {
		who := site.Member(name)
		if name == "ahead" {
			who.Post("/settings", "timezone", "Pacific/Kiritimati").Location()
			var err error
			who.Viewer, err = site.Accounts.Viewer(t.Context(), who.ID)
			require.NoError(t, err)
		}
		if g.Put("/people/" + name + "/follow").Location(); name != "followed" {
			who.Put("/people/mina/follow").Location()
		}
		audience := map[string]hobby.Audience{"friend": hobby.Friends, "ahead": hobby.Public, "private": hobby.Private, "followed": hobby.Public}[name]
		today[name] = site.Practise(who, site.Hobby(who.Viewer, "Chess", audience), 1, 0)[1]
	}

	page := g.Get("/today/aside").OK()

	assert.Equal(t, "3", page.Mark("data-month-days"))
	assert.ElementsMatch(t, []int64{today["friend"], today["ahead"]}, page.IDs("data-friend-record"))
	cheer := fmt.Sprint("#cheer-", today["friend"])
	for _, pressed := range []string{"true", "false"} {
		g.Get("/today/aside").Form(cheer).Send().Location()
		assert.Equal(t, pressed, g.Get("/today/aside").Attr(cheer, "aria-pressed"))
	}
}

func TestAHobbyHasItsCategorysCharacterUntilItPicksAnother(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "category", "music", "audience", "public")
	g.Practise(1, 0)
	shown := func() []string {
		return []string{g.Page().Attr("#board li:nth-child(2) use", "href"), g.Site.Visitor().Get("/feed?sort=new").Attr("[data-record] .sticker use", "href")}
	}
	assert.Equal(t, []string{"#c-pick", "#c-pick"}, shown())

	g.Get(g.Path+"/edit").Form("#name").Fill("category", "games").Press(".primary").Location()
	assert.Equal(t, []string{"#c-ghost", "#c-ghost"}, shown())

	g.Put(g.Path, "character", "cat").Location()
	g.Put(g.Path, "category", "music").Location()
	assert.Equal(t, []string{"#c-cat", "#c-cat"}, shown())
	g.Put(g.Path, "character", "star").Is(422)
}

func TestEveryCharacterIsDrawnAndAStickerKeepsItsTilt(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(1, 0)
	page := g.Page()
	require.Len(t, hobby.Characters, len(hobby.Categories))
	for _, c := range hobby.Characters {
		assert.NotEmpty(t, page.Attr("#c-"+string(c)+" path", "d"), c)
	}
	tilt := page.Attr("#board li:nth-child(2) g", "transform")
	assert.NotEqual(t, tilt, page.Attr("#board li:nth-child(1) g", "transform"))
	assert.Equal(t, tilt, g.Get(g.Path+"/diary").Attr("[data-record] .sticker g", "transform"))
}

func TestTheCoachAsksOnceForALevelAndForgetsADeclinedIdea(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	answered := g.Page().Form("[name=level]").Press("[value=experienced]").Follow()
	assert.False(t, answered.Has("[name=level]"))
	assert.True(t, g.Get(g.Path+"/edit").Has("[name=level][value=experienced][checked]"))

	g.Post(g.Path + "/suggestions").Location()
	decline := g.Page().Form("[data-decline]")
	for range 2 {
		assert.Equal(t, 2, decline.Send().Follow().Find("[data-suggestion]").Length())
	}
}
