package people_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestSuggestionsDrawOnlyOnWhatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	plays := func(username, name string, audience hobby.Audience, ago day.Date, fields ...string) *webtest.Client {
		person := site.Member(username)
		person.Put(ui.DayPath(site.Hobby(person.Viewer, name, audience), site.Today(person.Viewer)-ago), fields...).Location()
		return person
	}
	plays("active", "guitar", hobby.Public, 29)
	plays("lapsed", "Guitar", hobby.Public, 30)
	plays("chess", "Chess", hobby.Public, 0)
	plays("hidden", "Guitar", hobby.Friends, 0)
	plays("quiet", "Guitar", hobby.Public, 0, "audience", "private")
	site.Block(plays("blocker", "Guitar", hobby.Public, 0).Viewer, mina.Viewer)
	site.Follow(mina.Viewer, plays("followed", "Guitar", hobby.Public, 0).Viewer)
	shy, friend, idol := plays("shy", "Guitar", hobby.Public, 0), site.Person("friend"), site.Person("idol")
	site.Befriend(mina.Viewer, friend)
	site.Follow(friend, site.Person("theirs"))
	site.Follow(friend, shy.Viewer)
	site.Follow(mina.Viewer, idol)
	site.Follow(idol, site.Person("idols"))
	require.ElementsMatch(t, []string{"active", "shy", "theirs"}, mina.Get("/people").Marks("data-suggested"))

	shy.Get("/settings").Form("#name").Fill("suggested", "false").Send().Location()
	shy.Post("/settings", "name", "Shy").Location()

	assert.Equal(t, []string{"active", "theirs"}, mina.Get("/people").Marks("data-suggested"))
	assert.Equal(t, []string{"active"}, mina.Get(ui.AsidePath).Marks("data-suggested"))
}

func TestFollowingBackSaysWhatItShowsAndAFollowerCanBeRemoved(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, ben := site.Member("mina"), site.Member("ben")
	record := ui.RecordPath(site.Practise(mina, site.Hobby(mina.Viewer, "Guitar", hobby.Friends), 0, 1)[0])
	site.Follow(ben.Viewer, mina.Viewer)
	assert.True(t, mina.Get("/people/mina/followers").Has("[data-follows-you]"))
	profile := mina.Get("/people/ben")
	assert.Contains(t, profile.Text("[data-for-friends]"), "your 2 friends-only records")

	profile.Form(`[action$="/follow"] button`).Send().Location()
	ben.Get(record).OK()

	remove := mina.Get("/people/mina/followers").Form(`[action$="/follower"] button`)
	for range 2 {
		assert.Empty(t, remove.Send().Follow().Marks("data-person"))
	}
	ben.Get(record).Is(404)
	assert.Equal(t, "1", ben.Get("/people/ben").Mark("data-followers"), "her own follow stays")
	ben.Put("/people/mina/follow").Location()
}
