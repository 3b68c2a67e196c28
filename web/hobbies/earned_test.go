package hobbies_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestACardStaysWhenItsGoalChanges(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "goal_days", "7")
	g.Practise(6, 0)

	g.Put(g.Path, "goal_days", "30").Location()
	assert.Equal(t, []string{"7"}, g.Cards())
	assert.Equal(t, "30", g.Page().Attr("#board progress", "max"))
	g.Practise(31, 7)
	assert.Equal(t, []string{"30", "7"}, g.Cards())

	g.Put(g.Path, "goal_days", "5").Location()
	assert.Equal(t, []string{"30", "7"}, g.Cards(), "none are made for the past")
	g.Practise(34, 32)
	g.Put(g.Path, "goal_days", "").Location()
	assert.Equal(t, []string{"35", "30", "7"}, g.Get("/people/mina").Marks("data-hobby-card"))
	assert.False(t, g.Page().Has("#board progress"), "an empty goal is none")
}

func TestPastWeeksKeepTheirBoundsAndTargets(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "per_week", "2")
	for _, ago := range []day.Date{3, 4, 15, 16, 17, 23, 24, 30} { // Each pair lies in a week from Monday, at its ends.
		g.Practise(ago, ago)
	}
	for _, weekday := range []string{"0", "3", "4", "2", "1", "6"} {
		g.Post("/settings", "week_start", weekday).Location()
		assert.Equal(t, "4", g.Streak(), weekday)
	}
	g.Put(g.Path, "per_week", "5").Location()
	assert.Equal(t, "4", g.Streak())

	g.Site.Env.Clock.Add(4 * 24 * time.Hour)
	assert.Equal(t, "4", g.Streak(), "the week of the change was short")
	g.Site.Env.Clock.Add(6 * 24 * time.Hour)
	assert.Equal(t, "0", g.Streak())
}

func TestARecordedDayCountsThoughItIsPaused(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(5, 0)
	g.Post(g.Path+"/pauses", "first", (g.Today - 3).String(), "last", (g.Today - 1).String()).Location()
	assert.Equal(t, "6", g.Streak())
}

func TestAClockThatIsChangedBackLeavesNoTrace(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(4, 1)

	assert.Contains(t, g.Post("/settings", "timezone", "Pacific/Auckland").Follow().Text(".notice"), "excused")
	dashboard := g.Get("/")
	assert.Equal(t, []string{"4", "0/1"}, []string{dashboard.Mark("data-streak"), dashboard.Mark("data-today")})
	assert.True(t, dashboard.Has(`[aria-label*="excused"]`))
	assert.Equal(t, "Saved.", g.Post("/settings", "timezone", "UTC").Follow().Text(".notice"))
	assert.NotRegexp(t, "excused|Paused", g.Get("/").Body)
	g.Practise(0, 0)
	assert.Equal(t, "5", g.Streak())

	g.Site.Env.Clock.Add(48 * time.Hour)
	for _, hour := range []string{"13", "0"} {
		assert.Equal(t, "Saved.", g.Post("/settings", "day_start", hour).Follow().Text(".notice"))
	}
	assert.Equal(t, "0", g.Streak(), "the day that was missed stays missed")
}

func TestComingBackEarlyEndsThePauseFromToday(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(6, 4)
	g.Post(g.Path+"/pauses", "first", (g.Today - 3).String(), "last", (g.Today + 30).String()).Location()
	resume := `form[action="` + g.Path + `/pause"]`

	assert.True(t, g.HTMX().Put(g.Day(0)).OK().Has(resume))
	assert.True(t, g.Put(g.Day(0)).Follow().Has(resume))
	for range 2 {
		g.Delete(g.Path + "/pause").Location()
	}

	dashboard := g.Get("/")
	assert.Equal(t, []string{"4", "1/1"}, []string{dashboard.Mark("data-streak"), dashboard.Mark("data-today")})
	assert.False(t, dashboard.Has(resume))
}

func TestABestStreakGoesOnlyWithItsRecords(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	g.Practise(19, 0)
	g.Put(g.Path, "per_week", "3").Location()
	assert.Contains(t, g.Page().Text("[data-best-days]"), "20 d")

	middle := g.Put(g.Day(12), "audience", "private").Location()
	assert.Equal(t, "12", g.Site.Visitor().Get(g.Path).Mark("data-best-days"), "a visitor learns nothing of a private day")
	g.Delete(middle).Location()
	assert.Equal(t, "12", g.Page().Mark("data-best-days"))
}

func TestTimeIsAddedUpToTheMinuteEverywhere(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "goal_days", "4")
	for i, minutes := range []string{"10", "15", "50", "30"} {
		g.Put(g.Day(day.Date(i)), "minutes", minutes).Location()
	}
	profile := g.Get("/people/mina")
	for _, text := range []string{g.Page().Text(".figures"), profile.Text("[data-hobby-card]"), profile.Text(`a[href="` + g.Path + `"]`)} {
		assert.Contains(t, text, "1 h 45 min")
	}
	g.Put(g.Day(9), "minutes", "600").Location()
	assert.Contains(t, g.Page().Text(".figures"), "11 h 45 min")
}

func TestDaysAreShownWhereTheyBelong(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	var ids []int64
	for _, ago := range []day.Date{0, 40, 1} {
		ids = append(ids, g.Put(g.Day(ago)).ID())
	}
	assert.Equal(t, []int64{ids[0], ids[2], ids[1]}, g.Get("/people/mina").IDs("data-record"))
	assert.True(t, g.Get(ui.RecordPath(ids[1])).Has(`a[href="`+g.Path+`?month=2026-01#calendar"]`))

	g.Post("/settings", "day_start", "13").Location() // Today's record is now in tomorrow.
	assert.Equal(t, "3 days in 2026", g.Get(g.Path+"/stats").Text("#year-title"))
	assert.Equal(t, g.Day(1), g.Get(g.Path+"/today").Location())
}

func TestOnlyAChosenStickerSaysHowADayFelt(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(4, 0)
	assert.False(t, g.Get(g.Day(0)).Has("[name=sticker][checked]"))
	assert.NotContains(t, g.Get(g.Path+"/summary").Text("[data-summary]"), "feeling good")

	g.Put(g.Day(0), "sticker", "happy").Location()
	assert.Contains(t, g.Get(g.Path+"/summary").Text("[data-summary]"), "One of them left you feeling good")
}
