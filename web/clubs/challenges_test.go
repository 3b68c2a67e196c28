package clubs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestAPromptStaysHiddenUntilItsDayOnEachMembersOwnCalendar(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Env.Clock.Add(8 * time.Hour) // It is Thursday in Seoul, and still Wednesday in New York.
	s.Mina, s.Ben = s.As(s.Mina.Viewer), s.As(s.Ben.Viewer)
	challenge := s.Challenge(7, 22, "prompts", "8. Doors\n9. Windows at night\n10. Roofs")
	s.Mina.Post("/settings", "timezone", "Asia/Seoul").Location()
	s.Ben.Post("/settings", "timezone", "America/New_York").Location()

	for _, path := range []string{"/", s.Path, challenge} {
		hers, his := s.Mina.Get(path), s.Ben.Get(path)
		assert.Equal(t, "Windows at night", hers.Text("[data-prompt]"), path)
		assert.Contains(t, hers.Text("[data-challenge]"), "Day 9 of 30", path)
		assert.NotContains(t, hers.Body, "Roofs", path)
		assert.Equal(t, "Doors", his.Text("[data-prompt]"), path)
		assert.NotContains(t, his.Body, "at night", path)
	}

	s.Mina.Get(s.Mina.Get("/").Attr("[data-challenge] .primary", "href")).Form("#note").Send().Location()
	assert.Equal(t, "1/2", s.Mina.Get("/").Mark("data-joined-in"))
	assert.Equal(t, "0/2", s.Ben.Get("/").Mark("data-joined-in"))
	s.Env.Clock.Add(12 * time.Hour)
	assert.Equal(t, "1/2", s.As(s.Ben.Viewer).Get("/").Mark("data-joined-in"))
}

func TestSomeoneWhoJoinsLateIsLedFromThePromptToASharedRecord(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	challenge := s.Challenge(10, 10)
	ana := s.Joiner("ana")
	ink := s.Hobby(ana.Viewer, "Ink", hobby.Private)
	s.Record(ana.Viewer, ink, s.Today(ana.Viewer), "Recorded before linking")

	pick := ana.Get(ana.Get("/").Attr("[data-challenge] .primary", "href"))
	pick.Form("[name=hobby]").Send().Follow().Form("#note").Send().Location()

	assert.Len(t, s.Shared(s.Mina), 1)
	assert.Equal(t, "1/3", s.Mina.Get(challenge).Mark("data-joined-in"))
	ana.Delete(challenge + "/part").Location()
	assert.Empty(t, ana.Get("/").Marks("data-challenge"))
	assert.Equal(t, "0/2", s.Mina.Get(challenge).Mark("data-joined-in"))
	ana.Put(challenge + "/part").Location()
	assert.Equal(t, "1", s.Mina.Get(challenge).Mark("data-together"))
}

func TestASharedGoalFollowsEveryChangeToTheRecords(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Mina.Put(ui.HobbyPath(s.Hers), "unit", "Pages").Location()
	s.Ben.Put(ui.HobbyPath(s.His), "unit", "km").Location()
	second := s.ClubHobby(s.Mina.Viewer, "Ink", s.ID)
	s.Mina.Put(s.Day(s.Hers, 1), "minutes", "10", "amount", "2.5").Location()
	s.Mina.Put(s.Day(s.Hers, 3), "minutes", "99", "amount", "99").Location()
	goals := []string{
		s.Challenge(2, 2, "goal", "10"), s.Challenge(2, 2, "measure", "minutes", "goal", "600"), s.Challenge(2, 2, "measure", "amount", "unit", "page", "goal", "50"),
	}
	done := func(want ...string) {
		t.Helper()
		for i, goal := range goals {
			assert.Equal(t, want[i], s.Ben.Get(goal).Mark("data-done"))
		}
	}
	done("1", "10", "2.5")
	s.Mina.Put(s.Day(second, 1), "minutes", "5").Location()
	his := s.Ben.Put(s.Day(s.His, 0), "minutes", "20", "amount", "4").Location()
	done("2", "35", "2.5")
	s.Ben.Post(s.Day(s.His, 0)+"/additions", "once", "a", "minutes", "5").Location()
	s.Ben.Put(ui.HobbyPath(s.His), "unit", "pages", "unit_change", "convert", "unit_factor", "2").Location()
	done("2", "40", "10.5")
	s.Ben.Delete(his).Location()
	s.Mina.Delete(ui.HobbyPath(second)).Location()
	done("1", "10", "2.5")
	s.Mina.Get(goals[1]+"/edit").Form("#name").Fill("first", (s.Today(s.Mina.Viewer) - 3).String()).Send().Location()
	done("1", "109", "2.5")
}

func TestACardStaysWithWhoeverTookPart(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	idle, early := s.Joiner("idle"), s.Joiner("early")
	challenge := s.Challenge(2, 0, "goal", "3")
	records := s.Practise(s.Ben, s.His, 0, 1, 2, 3)
	s.Practise(early, s.ClubHobby(early.Viewer, "Ink", s.ID), 1)
	early.Delete(s.Path + "/members/early").Location()
	cards := func(who *webtest.Client) []string { return s.As(who.Viewer).Get("/clubs").Marks("data-challenge-card") }
	assert.Empty(t, cards(s.Ben), "it is not over")

	s.Env.Clock.Add(24 * time.Hour)
	s.Mina, s.Ben = s.As(s.Mina.Viewer), s.As(s.Ben.Viewer)
	results := s.Ben.Get(s.Ben.Get("/").Attr("[data-challenge] .button", "href"))
	assert.Contains(t, results.Text("[data-results]"), "Goal reached")
	assert.Equal(t, []string{"ben"}, results.Marks("data-person"))
	assert.Equal(t, "3", results.Mark("data-challenge-card"))
	assert.Empty(t, cards(idle))
	assert.Empty(t, s.Mina.Get("/people/ben").Marks("data-challenge-card"))
	s.Mina.Put(challenge, "first", "2026-01-01").Is(422)

	s.Ben.Delete(s.Path + "/members/ben").Location()
	for range 2 {
		s.Mina.Delete(challenge).Location()
	}
	for range 2 {
		s.Mina.Delete(s.Path).Location()
	}
	assert.Equal(t, []string{"3"}, cards(s.Ben))
	assert.Equal(t, []string{"1"}, cards(early))
	s.Ben.Delete(ui.RecordPath(records[0])).Location()
	assert.Equal(t, []string{"2"}, s.Ben.Get("/people/ben").Marks("data-challenge-card"))
}

func TestABadChallengeSaysWhyAndKeepsItsText(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	for want, fields := range map[string][]string{
		"at most 366 days": {"last", "2027-03-12"},
		"before the first": {"last", "2026-03-10"},
		"such as 2026":     {"first", ""},
		"which unit":       {"measure", "amount"},
		"whole number":     {"goal", "2.5"},
		"reaches day 2":    {"last", "2026-03-11"},
	} {
		page := s.Mina.Get(s.Path+"/challenges/new").Form("#name").Fill("name", "Windows", "prompts", "Doors\nRoofs").Fill(fields...).Send().Is(422)
		assert.Contains(t, page.Text("[role=alert]"), want)
		assert.Equal(t, "Doors Roofs", page.Text("#prompts"))
	}
	form := s.Mina.Get(s.Path+"/challenges/new").Form("#name").Fill("name", "Windows")
	assert.Equal(t, form.Send().Location(), form.Send().Location())
}

func TestAMissedDaysPromptGoesWithItsFormAndItsRecord(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	path, yesterday := s.Challenge(1, 1, "prompts", "Doors\nRoofs\nTrees"), s.Today(s.Ben.Viewer)-1
	assert.NotContains(t, s.Ben.Get(s.Day(s.His, -1)).Text("main"), "Trees")

	second := s.ClubHobby(s.Ben.Viewer, "Watercolour", s.ID)
	pick, share := ui.Query(s.Path+"/hobbies", "day", yesterday.String()), ui.ShareDayPath(second, yesterday, s.ID)
	assert.True(t, s.Ben.Get(path).Has(`[href="`+pick+`"]`), "as he has two hobbies for it")
	assert.True(t, s.Ben.Get(pick).Has(`[href="`+share+`"]`))
	form := s.Ben.Get(share)
	assert.Contains(t, form.Text("[data-prompt]"), "Doors")
	record := form.Form("#note").Fill("audience", "public").Send().Location()

	assert.Contains(t, s.Mina.Get(record).Text("[data-prompt]"), "Doors")
	assert.False(t, s.Member("xena").Get(record).OK().Has("[data-prompt]"))
	assert.Equal(t, []string{yesterday.String()}, s.Ben.Get(path).Marks("data-own-day"))
}

func TestASlipInTheLastDayDoesNotEndAChallenge(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	path, today := s.Challenge(5, 5), s.Today(s.Mina.Viewer)
	assert.Contains(t, s.Mina.Put(path, "last", (today-1).String()).Is(422).Text("main"), "That day has passed")
	s.Mina.Put(path, "last", today.String()).Location()
}

func TestResultsStandWhenSomeoneLeavesAfterTheEnd(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	over, running := s.Challenge(3, -1, "goal", "3"), s.Challenge(3, 5, "goal", "3")
	s.Practise(s.Ben, s.His, 1, 2)
	s.Practise(s.Mina, s.Hers, 1)

	s.Ben.Delete(s.Path + "/members/ben").Location()

	results := s.Mina.Get(over)
	assert.Equal(t, "3", results.Mark("data-done"))
	assert.Regexp(t, "Goal reached.*2 people took part", results.Text("[data-results]"))
	assert.Equal(t, []string{"mina"}, results.Marks("data-person"))
	assert.Equal(t, "1", s.Mina.Get(running).Mark("data-done"))
	s.Ben.Put(s.Link).Location()
	s.Ben.Put(s.Day(s.His, 1), "clubs", ui.Number(s.ID)).Location()
	assert.Equal(t, "3", s.Mina.Get(over).Mark("data-done"), "coming back changes nothing")
	s.Ben.Delete(s.Path + "/members/ben").Location()
	s.Block(s.Mina.Viewer, s.Ben.Viewer)
	assert.Equal(t, "1", s.Mina.Get(over).Mark("data-done"))
}

func TestATilesButtonsRedrawTodaysPrompt(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Challenge(1, 5, "prompts", "Doors\nWindows")

	assert.Equal(t, "1/2", s.Ben.HTMX().Put(s.Day(s.His, 0)).OK().Mark("data-joined-in"))
	assert.Equal(t, "0/2", s.Ben.HTMX().Delete(s.Day(s.His, 0)).OK().Mark("data-joined-in"))
	assert.Contains(t, s.Ben.Get(s.Path+"/feed?day=2026-03-10").Text("[data-prompt]"), "Doors")
}
