package hobbies_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/web/webtest"
)

const oneDay = 24 * time.Hour

// standing returns whether the dashboard's one hobby is due, its streak, and the badge.
func standing(g webtest.Guitar) [3]string {
	page := g.Get("/").OK()
	return [3]string{page.Mark("data-due"), page.Mark("data-streak"), page.Mark("data-today")}
}

func TestAHobbyRestsOnTheWeekdaysThatWereNotChosen(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "weekdays", "mon", "weekdays", "wed", "weekdays", "fri")
	assert.Equal(t, [3]string{"true", "0", "0/1"}, standing(g))
	g = g.Later(6 * oneDay) // Tuesday
	for _, ago := range []day.Date{15, 13, 11, 8, 6, 4, 1} {
		g.Put(g.Day(ago)).Location()
	}

	assert.Equal(t, [3]string{"false", "7", "0/0"}, standing(g))
	assert.Contains(t, g.Get("/").Text("[data-hobby]"), "Rest day · back tomorrow")
	assert.Contains(t, g.Page().Text("h1 + p"), "Mon, Wed, Fri")

	g.Get("/").Form("[id^=record-today]").Send().Location()
	assert.Equal(t, [3]string{"false", "8", "1/1"}, standing(g))
}

func TestAMetWeekOrMonthRestsUntilTheNext(t *testing.T) {
	t.Parallel()
	for field, restsFor := range map[string]time.Duration{"per_week": 4, "per_month": 20} {
		g := webtest.NewGuitar(t, field, "3")
		g.Practise(2, 0)
		assert.Equal(t, [3]string{"true", "1", "1/1"}, standing(g), field)
		assert.Equal(t, [3]string{"false", "1", "0/0"}, standing(g.Later(oneDay)), field)
		assert.Equal(t, [3]string{"false", "1", "0/0"}, standing(g.Later((restsFor-1)*oneDay)), field)
		assert.Equal(t, [3]string{"true", "1", "0/1"}, standing(g.Later(oneDay)), field)
	}
}

func TestTheBadgeFollowsANewRhythmOrFirstWeekdayAtOnce(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "per_week", "1")
	g.Practise(1, 1)
	assert.Equal(t, [3]string{"false", "1", "0/0"}, standing(g))
	g.Put(g.Path, "weekdays", "wed").Location()
	assert.Equal(t, [3]string{"true", "1", "0/1"}, standing(g))
	g.Put(g.Path, "per_week", "1").Location()

	g = g.Later(4 * oneDay) // Sunday
	g.Post("/settings", "week_start", "0").Location()
	got := standing(g)
	assert.Equal(t, map[string]string{"true": "0/1", "false": "0/0"}[got[0]], got[2])
}

func TestPastDaysKeepTheRhythmThatTheyHad(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "weekdays", "mon", "weekdays", "fri")
	for _, ago := range []day.Date{9, 5, 2} {
		g.Put(g.Day(ago)).Location()
	}

	g.Get(g.Path+"/edit").Form("#name").Fill("repeat", "per_week", "per_week", "7", "per_month", "4").Press(".primary").Location()

	assert.Equal(t, [3]string{"true", "3", "0/1"}, standing(g))
	assert.Equal(t, "0", g.Later(oneDay).Streak())
}

func TestABadRhythmGetsAMessageBesideItsField(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	for _, c := range []struct {
		field  string
		fields []string
	}{
		{"weekdays", []string{"repeat", "weekdays", "per_week", "7"}}, {"weekdays", []string{"weekdays", ""}}, {"weekdays", []string{"weekdays", "someday"}},
		{"per_month", []string{"per_month", "0"}}, {"per_month", []string{"per_month", "32"}}, {"per_month", []string{"repeat", "per_month"}},
		{"per_month", []string{"per_month", "2", "weekdays", "mon"}}, {"per_week", []string{"per_week", "8"}},
	} {
		page := mina.Post("/hobbies", append(c.fields, "name", "Running")...).Is(422)
		assert.True(t, page.Has("#"+c.field+"-fault"), c.fields)
		assert.Equal(t, c.field, page.Attr("[name=repeat][checked]", "value"), c.fields)
		assert.Equal(t, "Running", page.Attr("#name", "value"))
	}
}

func TestAStaleFormKeepsARhythmThatWasChangedElsewhere(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	renamed, monthly := g.Get(g.Path+"/edit").Form("#name"), g.Get(g.Path+"/edit").Form("#name")
	g.Put(g.Path, "weekdays", "tue", "purpose", "Theirs").Location()

	assert.Contains(t, monthly.Fill("repeat", "per_month", "per_month", "2").Press(".primary").Is(409).Text("[data-theirs=rhythm]"), "Tue")
	clash := renamed.Fill("purpose", "Mine").Press(".primary").Is(409)
	assert.Contains(t, clash.Form("#name").Press(".primary").Follow().Text("h1 + p"), "Tue · Mine")
}

func TestAReminderTakesAQuarterHour(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	assert.Contains(t, g.Put(g.Path+"/reminder", "hour", "20", "minute", "30").Follow().Text("h1 + p"), "reminder at 20:30")
	assert.True(t, g.Put(g.Path+"/reminder", "hour", "20", "minute", "10").Is(422).Has("#reminder-minute-fault"))
	assert.Contains(t, g.Put(g.Path+"/reminder", "hour", "7").Follow().Text("h1 + p"), "reminder at 07:00")
}
