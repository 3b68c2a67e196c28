package hobbies_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestARenamedHobbyIsFoundByItsNewName(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	guitar, id := site.Share(mina, "Scales")
	site.Hobby(mina.Viewer, "Reading", hobby.Private)

	assert.Equal(t, "READING", mina.Put(ui.HobbyPath(guitar), "name", "READING").Is(422).Attr("#name", "value"))
	page := mina.Put(ui.HobbyPath(guitar), "name", "Ukulele", "colour", "sky", "goal_days", "0").Follow()

	assert.Equal(t, "Ukulele", page.Text("h1"))
	assert.True(t, page.Has(".hue-sky[data-hobby]"))
	assert.Equal(t, []int64{id}, mina.Get("/search?q=ukulele").IDs("data-record"))
	assert.Empty(t, mina.Get("/search?q=guitar").IDs("data-record"))
}

func TestPastWeeksKeepTheTargetTheyHad(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := mina.Post("/hobbies", "name", "Running", "per_week", "2").ID()
	site.Env.Clock.Add(6 * 24 * time.Hour)
	site.Practise(mina, id, 6, 5, 12, 13)

	assert.Equal(t, "2", mina.Put(ui.HobbyPath(id), "per_week", "5").Follow().Mark("data-streak"))
}

func TestHobbiesMoveArchiveRestoreAndGo(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	a, record := site.Share(mina, "")
	b, c := site.Hobby(mina.Viewer, "B", hobby.Private), site.Hobby(mina.Viewer, "C", hobby.Private)
	shown := func() string {
		home := mina.Get("/")
		return fmt.Sprint(home.IDs("data-hobby"), home.Mark("data-today"))
	}

	shown() // The first sticker has its moment, and is then folded away.
	for range 2 {
		mina.Put(ui.HobbyPath(c)+"/position", "position", "1").Follow()
		assert.Equal(t, fmt.Sprint([]int64{c, b, a}, "1/3"), shown())
	}
	mina.Put(ui.HobbyPath(a) + "/archive").Follow()
	assert.Equal(t, fmt.Sprint([]int64{c, b}, "0/2"), shown())
	mina.Delete(ui.HobbyPath(a) + "/archive").Follow()
	assert.Equal(t, fmt.Sprint([]int64{c, b, a}, "1/3"), shown())
	mina.Delete(ui.HobbyPath(a)).Follow()
	assert.Equal(t, fmt.Sprint([]int64{c, b}, "0/2"), shown())
	mina.Get(ui.RecordPath(record)).Is(404)
}

func TestAHobbyIsNotRestoredPastTheActiveLimit(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	archive := ui.HobbyPath(site.Hobby(mina.Viewer, "Old", hobby.Private)) + "/archive"
	mina.Put(archive).Location()
	for i := range hobby.MaxActive {
		site.Hobby(mina.Viewer, strconv.Itoa(i), hobby.Private)
	}

	assert.Contains(t, mina.Delete(archive).Is(422).Text("main [role=alert]"), "50 active")
}

func TestPausesMergeAndCarryAStreak(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	site.Practise(mina, id, 5, 6)
	path := ui.HobbyPath(id)

	mina.Post(path+"/pauses", "first", "2026-03-09", "last", "2026-03-07").Is(422)
	mina.Post(path+"/pauses", "first", "2026-03-07", "last", "2026-03-08").Location()
	page := mina.Post(path+"/pauses", "first", "2026-03-09", "last", "2026-03-12").Follow()

	assert.Equal(t, []string{"2", "0/0"}, []string{page.Mark("data-streak"), page.Mark("data-today")})
	assert.Equal(t, "2026-03-07/2026-03-12", mina.Get(path+"/edit").Mark("data-pause"))
	assert.Equal(t, "0", mina.Delete(path+"/pauses/2026-03-07").Follow().Mark("data-streak"))
}

func TestADateThatAMoveSkipsIsExcused(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Env.Clock.Set(time.Date(2026, 3, 11, 10, 30, 0, 0, time.UTC)) // the 10th in Pago Pago, the 12th in Kiritimati
	mina := site.As(site.PersonIn("mina", "Pacific/Pago_Pago", 0))
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	record := site.Practise(mina, id, 0, 1)[0]

	mina.Post("/settings", "timezone", "Pacific/Kiritimati").Follow()

	assert.Equal(t, "2026-03-10", mina.Get(ui.RecordPath(record)).Attr("main time", "datetime"))
	assert.Contains(t, mina.Get(ui.HobbyPath(id)).Text(`[data-day="2026-03-11"]`), "excused")
	mina.Put(ui.HobbyPath(id) + "/days/2026-03-12").Location()
	assert.Equal(t, "3", mina.Get("/").Mark("data-streak"))
}

func TestTheCalendarShowsALongDayOnce(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Env.Clock.Set(time.Date(2025, 10, 27, 12, 0, 0, 0, time.UTC))
	mina := site.As(site.PersonIn("mina", "Europe/Berlin", 0))
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	site.Practise(mina, id, 0, 1, 2)

	page := mina.Get(ui.HobbyPath(id)).OK()

	assert.Equal(t, "3", page.Mark("data-streak"))
	assert.Len(t, page.Marks("data-day"), 31)
	assert.Equal(t, 1, page.Find(`[data-day="2025-10-26"] .sticker`).Length())
	assert.Equal(t, ui.HobbyPath(id)+"/days/2025-10-24", page.Attr(`[data-day="2025-10-24"] a`, "href"))
	assert.False(t, page.Has(`[data-day="2025-10-28"] a`))
	assert.Len(t, mina.Get(page.Attr("#calendar-left", "href")).Marks("data-day"), 30)
}

func TestTheBoardHoldsTwentyEightAPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	oldest := site.Practise(mina, id, 400)[0]
	for ago := range day.Date(29) {
		site.Practise(mina, id, ago)
	}

	latest := mina.Get(ui.HobbyPath(id)).OK()
	first := mina.Get(latest.Attr("#board-left", "href")).OK()

	assert.Equal(t, []int{2, 28}, []int{latest.Find("#board .sticker").Length(), first.Find("#board .sticker").Length()})
	assert.Equal(t, ui.RecordPath(oldest), first.Attr("#board .slot", "href"))
}

func TestCardsComeAtEachMultipleOfWhatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	id := mina.Post("/hobbies", "name", "Guitar", "goal_days", "2", "minutes", "45", "audience", "public", "purpose", "A secret").ID()
	site.Hobby(mina.Viewer, "Diary", hobby.Private)
	today := site.Today(mina.Viewer)
	for ago := range day.Date(3) {
		mina.Put(ui.DayPath(id, today-ago-1), "activity", "Scales").Location()
	}
	for range 2 { // Undoing and redoing earns nothing twice.
		mina.Delete(ui.RecordPath(mina.Put(ui.DayPath(id, today)).ID())).Location()
		mina.Put(ui.DayPath(id, today), "audience", "private").Location()
	}

	own, seen := mina.Get("/people/mina").OK(), joon.Get("/people/MINA").OK()
	assert.Equal(t, []string{"4", "2"}, own.Marks("data-hobby-card"))
	assert.Equal(t, "Guitar4 days3 h11 MarFavourite: Scales Share Guitar · 4 days", own.Text(`[data-hobby-card="4"]`))
	assert.Equal(t, []string{"2"}, seen.Marks("data-hobby-card"))
	assert.Len(t, seen.IDs("data-record"), 3)
	assert.NotContains(t, seen.Body, "Diary")

	assert.True(t, mina.Get(ui.HobbyPath(id)).Has(`#goal form[action$="/archive"]`))
	visit := joon.Get(ui.HobbyPath(id)).OK()
	assert.Equal(t, []string{"3", "false"}, []string{visit.Mark("data-stickers"), visit.Mark("data-done")})
	assert.NotContains(t, visit.Body, "A secret")
	assert.False(t, visit.Has("main form"))
}

func TestAProfilesGridPagesToTheEnd(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("하루")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Public)
	var want []int64
	for ago := range day.Date(50) {
		want = append(want, site.Practise(mina, id, ago)...)
	}

	assert.Equal(t, want, site.Visitor().Get(ui.PersonPath("하루")).AllIDs("data-record"))
}

func TestActivitiesAreCountedCopiedAndRemoved(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	guitar, record := site.Share(mina, "")
	mina.Put(ui.DayPath(guitar, site.Today(mina.Viewer)), "activity", "Scales").Location()
	assert.Equal(t, []string{"1", "0"}, mina.Post(ui.HobbyPath(guitar)+"/activities", "activity", "Chords").Follow().Marks("data-activity"))

	bass := site.Hobby(joon.Viewer, "Bass", hobby.Private)
	joon.Post(ui.RecordPath(record)+"/activity", "hobby", strconv.FormatInt(guitar, 10)).Is(404)
	joon.Post(ui.RecordPath(record)+"/activity", "hobby", joon.Get(ui.RecordPath(record)+"/activity").Attr("[name=hobby]", "value")).Follow()

	page := joon.Get(ui.HobbyPath(bass))
	assert.Equal(t, "Scales", page.Text("[data-activity] a"))
	assert.Empty(t, joon.Delete(page.Attr("[data-activity] form", "action")).Follow().Marks("data-activity"))
}

func TestAnEmptyNewHobbyIsToldThatAKindWouldDo(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")

	assert.Contains(t, mina.Post("/hobbies", "name", " ").Is(422).Text("#name-fault"), "Pick a kind")
	assert.Contains(t, mina.Post("/hobbies", "category", "other").Is(422).Text("#name-fault"), "fill this in")
}

func TestAProfileLeadsOnToAHobbysEarlierCards(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := mina.Post("/hobbies", "name", "Guitar", "goal_days", "1", "audience", "public").ID()
	for ago := range day.Date(14) {
		site.Practise(mina, id, ago)
	}

	profile := site.Visitor().Get("/people/mina")
	earlier := site.Visitor().Get(profile.Attr("[data-earlier-cards]", "href"))

	assert.Len(t, profile.Marks("data-hobby-card"), 12)
	assert.Equal(t, []string{"2", "1"}, earlier.Marks("data-hobby-card"))
	assert.False(t, earlier.Has("[data-earlier-cards]"))
}
