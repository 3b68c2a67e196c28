package web_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/views"
	"pastime/web/webtest"
)

// guitar is someone's hobby. Today is a Wednesday.
type guitar struct {
	site *webtest.Site
	*webtest.Client
	path  string
	today day.Date
}

func newGuitar(t *testing.T, fields ...string) guitar {
	t.Helper()
	site := webtest.New(t)
	mina := site.Member("mina")
	return guitar{site, mina, mina.Post("/hobbies", append(fields, "name", "Guitar")...).Location(), site.Today(mina.Viewer)}
}

func (g guitar) day(ago day.Date) string { return g.path + "/days/" + (g.today - ago).String() }

// practise records each day from so many days ago to so many.
func (g guitar) practise(from, to day.Date) {
	for ago := from; ago >= to; ago-- {
		g.Put(g.day(ago)).Location()
	}
}

func (g guitar) page() *webtest.Response { return g.Get(g.path).OK() }

func (g guitar) streak() string { return g.page().Mark("data-streak") }

func (g guitar) cards() []string { return g.page().Marks("data-hobby-card") }

func TestACardStaysWhenItsGoalChanges(t *testing.T) {
	t.Parallel()
	g := newGuitar(t, "goal_days", "7")
	g.practise(6, 0)

	g.Put(g.path, "goal_days", "30").Location()
	assert.Equal(t, []string{"7"}, g.cards())
	assert.Equal(t, "30", g.page().Attr("#board progress", "max"))
	g.practise(31, 7)
	assert.Equal(t, []string{"30", "7"}, g.cards())

	g.Put(g.path, "goal_days", "5").Location()
	assert.Equal(t, []string{"30", "7"}, g.cards(), "none are made for the past")
	g.practise(34, 32)
	g.Put(g.path, "goal_days", "").Location()
	assert.Equal(t, []string{"35", "30", "7"}, g.Get("/people/mina").Marks("data-hobby-card"))
	assert.False(t, g.page().Has("#board progress"), "an empty goal is none")
}

func TestPastWeeksKeepTheirBoundsAndTargets(t *testing.T) {
	t.Parallel()
	g := newGuitar(t, "per_week", "2")
	for _, ago := range []day.Date{3, 4, 15, 16, 17, 23, 24, 30} { // Each pair lies in a week from Monday, at its ends.
		g.practise(ago, ago)
	}
	for _, weekday := range []string{"0", "3", "4", "2", "1", "6"} {
		g.Post("/settings", "week_start", weekday).Location()
		assert.Equal(t, "4", g.streak(), weekday)
	}
	g.Put(g.path, "per_week", "5").Location()
	assert.Equal(t, "4", g.streak())

	g.site.Env.Clock.Add(4 * 24 * time.Hour)
	assert.Equal(t, "4", g.streak(), "the week of the change was short")
	g.site.Env.Clock.Add(6 * 24 * time.Hour)
	assert.Equal(t, "0", g.streak())
}

func TestARecordedDayCountsThoughItIsPaused(t *testing.T) {
	t.Parallel()
	g := newGuitar(t)
	g.practise(5, 0)
	g.Post(g.path+"/pauses", "first", (g.today - 3).String(), "last", (g.today - 1).String()).Location()
	assert.Equal(t, "6", g.streak())
}

func TestAClockThatIsChangedBackLeavesNoTrace(t *testing.T) {
	t.Parallel()
	g := newGuitar(t)
	g.practise(4, 1)

	assert.Contains(t, g.Post("/settings", "timezone", "Pacific/Auckland").Follow().Text(".notice"), "excused")
	dashboard := g.Get("/")
	assert.Equal(t, []string{"4", "0/1"}, []string{dashboard.Mark("data-streak"), dashboard.Mark("data-today")})
	assert.True(t, dashboard.Has(`[aria-label*="excused"]`))
	assert.Equal(t, "Saved.", g.Post("/settings", "timezone", "UTC").Follow().Text(".notice"))
	assert.NotRegexp(t, "excused|Paused", g.Get("/").Body)
	g.practise(0, 0)
	assert.Equal(t, "5", g.streak())

	g.site.Env.Clock.Add(48 * time.Hour)
	for _, hour := range []string{"13", "0"} {
		assert.Equal(t, "Saved.", g.Post("/settings", "day_start", hour).Follow().Text(".notice"))
	}
	assert.Equal(t, "0", g.streak(), "the day that was missed stays missed")
}

func TestComingBackEarlyEndsThePauseFromToday(t *testing.T) {
	t.Parallel()
	g := newGuitar(t)
	g.practise(6, 4)
	g.Post(g.path+"/pauses", "first", (g.today - 3).String(), "last", (g.today + 30).String()).Location()
	resume := `form[action="` + g.path + `/pause"]`

	assert.True(t, g.HTMX().Put(g.day(0)).OK().Has(resume))
	assert.True(t, g.Put(g.day(0)).Follow().Has(resume))
	for range 2 {
		g.Delete(g.path + "/pause").Location()
	}

	dashboard := g.Get("/")
	assert.Equal(t, []string{"4", "1/1"}, []string{dashboard.Mark("data-streak"), dashboard.Mark("data-today")})
	assert.False(t, dashboard.Has(resume))
}

func TestABestStreakGoesOnlyWithItsRecords(t *testing.T) {
	t.Parallel()
	g := newGuitar(t, "audience", "public")
	g.practise(19, 0)
	g.Put(g.path, "per_week", "3").Location()
	assert.Contains(t, g.page().Text("[data-best-days]"), "20 d")

	middle := g.Put(g.day(12), "audience", "private").Location()
	assert.Equal(t, "12", g.site.Visitor().Get(g.path).Mark("data-best-days"), "a visitor learns nothing of a private day")
	g.Delete(middle).Location()
	assert.Equal(t, "12", g.page().Mark("data-best-days"))
}

func TestTimeIsAddedUpToTheMinuteEverywhere(t *testing.T) {
	t.Parallel()
	g := newGuitar(t, "goal_days", "4")
	for i, minutes := range []string{"10", "15", "50", "30"} {
		g.Put(g.day(day.Date(i)), "minutes", minutes).Location()
	}
	profile := g.Get("/people/mina")
	for _, text := range []string{g.page().Text(".figures"), profile.Text("[data-hobby-card]"), profile.Text(`a[href="` + g.path + `"]`)} {
		assert.Contains(t, text, "1 h 45 min")
	}
	g.Put(g.day(9), "minutes", "600").Location()
	assert.Contains(t, g.page().Text(".figures"), "11 h 45 min")
}

func TestDaysAreShownWhereTheyBelong(t *testing.T) {
	t.Parallel()
	g := newGuitar(t)
	var ids []int64
	for _, ago := range []day.Date{0, 40, 1} {
		ids = append(ids, g.Put(g.day(ago)).ID())
	}
	assert.Equal(t, []int64{ids[0], ids[2], ids[1]}, g.Get("/people/mina").IDs("data-record"))
	assert.True(t, g.Get(views.RecordPath(ids[1])).Has(`a[href="`+g.path+`?month=2026-01#calendar"]`))

	g.Post("/settings", "day_start", "13").Location() // Today's record is now in tomorrow.
	assert.Equal(t, "3 days in a year", g.page().Text("#year-title"))
	assert.Equal(t, g.day(1), g.Get(g.path+"/today").Location())
}

func TestOnlyAChosenStickerSaysHowADayFelt(t *testing.T) {
	t.Parallel()
	g := newGuitar(t)
	g.practise(4, 0)
	assert.False(t, g.Get(g.day(0)).Has("[name=sticker][checked]"))
	assert.NotContains(t, g.Get(g.path+"/summary").Text("[data-summary]"), "feeling good")

	g.Put(g.day(0), "sticker", "happy").Location()
	assert.Contains(t, g.Get(g.path+"/summary").Text("[data-summary]"), "One of them left you feeling good")
}
