package review_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/picture/picturetest"
	"pastime/web/webtest"
)

func TestAMonthsReviewAddsUpAllHobbiesAgainstTheMonthBefore(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "goal_days", "3", "minutes", "30", "audience", "public")
	running := g.Post("/hobbies", "name", "Running", "unit", "km").Location()
	photo := []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 20, 10)}}
	records := map[string]int64{}
	for _, date := range []string{"02-03", "03-01", "02-28", "01-31", "02-01", "02-02"} {
		records[date] = g.Upload(g.Path+"/days/2026-"+date, photo, "_method", "PUT", "alt", date).ID()
	}
	g.Put(running+"/days/2026-02-03", "amount", "0.1").Location()
	g.Put(running+"/days/2026-02-10", "amount", "0.2").Location()
	g.Put(running + "/archive").Location()
	joon, haru := g.Site.Member("joon"), g.Site.Person("haru")
	g.Site.React(records["02-02"], joon.Viewer, haru)
	g.Site.React(records["02-28"], haru)
	g.Site.React(records["03-01"], joon.Viewer, haru, g.Site.Person("ben"))

	page := g.Get("/review/2026-02").OK()

	assert.Equal(t, "5", page.Mark("data-review-days"))
	assert.Contains(t, page.Text("[data-review-days]"), "4 days more than in January 2026")
	assert.Equal(t, "stickers6+5total time2 h+1 h 30 min", page.Text("[data-review-days] dl"))
	assert.Contains(t, page.Text("[data-review-hobby]"), "Best streak: 3 days")
	assert.Contains(t, page.Text("[data-review-hobby]"), "0.3 km")
	assert.Equal(t, "3 days (2 Feb)", page.Text("[data-hobby-card]"))
	assert.Equal(t, []string{"02-01", "02-28"}, []string{page.Attr("figure:first-child img", "alt"), page.Attr("figure:last-child img", "alt")})
	assert.Equal(t, []int64{records["02-02"]}, page.IDs("data-record"))

	assert.Equal(t, []string{"6", "3"}, []string{g.Get("/review/2026-03").Mark("data-hobby-card"), page.Mark("data-hobby-card")})
	assert.Equal(t, "7", g.Get("/review/2026").Mark("data-review-days"))
	assert.NotContains(t, joon.Get("/review/2026-02").OK().Body, "Guitar")
}

func TestAnUnfinishedMonthIsComparedWithAsManyDaysOfTheLast(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	for _, date := range []string{"02-11", "02-12", "03-05"} {
		g.Put(g.Path + "/days/2026-" + date).Location()
	}
	assert.Contains(t, g.Get("/review").Follow().Text("[data-review-days]"), "As steady as in 1 Feb – 11 Feb")
}

func TestALaterRhythmDoesNotRewriteAReview(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(2, 0)
	g = g.Later(30 * 24 * time.Hour)
	before := g.Get("/review/2026-03").Text("main .columns")

	g.Put(g.Path, "per_month", "2").Location()
	g.Put(g.Path, "goal_days", "2").Location()

	assert.Equal(t, before, g.Get("/review/2026-03").Text("main .columns"))
}

func TestOnlyAMonthOrYearThatHasBegunHasAReview(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	for _, period := range []string{"2026-04", "2027", "1969", "2026-13", "2026-3", "26", "2026-03-01", "soon"} {
		mina.Get("/review/" + period).Is(404)
	}
	assert.Contains(t, mina.Get("/review/1970").OK().Text("main"), "Nothing was recorded then")
}

func TestTheDashboardOffersAReviewInTheWeekAfterItsPeriodEnds(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	offersOn := func(year int, month time.Month, dayOfMonth int) []string {
		g = g.Later(time.Date(year, month, dayOfMonth, 12, 0, 0, 0, time.UTC).Sub(g.Site.Now()))
		return g.Get("/").Marks("data-review")
	}
	g.Put(g.Day(0)).Location()

	assert.Empty(t, offersOn(2026, 3, 31))
	assert.Equal(t, []string{"month"}, offersOn(2026, 4, 1))
	assert.Equal(t, "/review/2026-03", g.Get("/").Attr("[data-review]", "href"))
	g.Put(g.Path + "/archive").Location()
	assert.Equal(t, []string{"month"}, offersOn(2026, 4, 7))
	assert.Empty(t, offersOn(2026, 4, 8))
	assert.Empty(t, offersOn(2026, 5, 1), "April has no record")
	assert.Equal(t, []string{"year"}, offersOn(2027, 1, 1))
}

func TestAReviewClaimsNoStreakThatWasKeptBeforeIt(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "per_week", "2")
	for _, date := range []string{"01-26", "01-27", "02-10"} {
		g.Put(g.Path + "/days/2026-" + date).Location()
	}
	assert.Contains(t, g.Get("/review/2026-01").Text("[data-review-hobby]"), "Best streak")
	assert.NotContains(t, g.Get("/review/2026-02").Text("[data-review-hobby]"), "Best streak")
}

func TestTheReviewOfOneHobbyLeadsWithItsAmount(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km")
	g.Put(g.Day(0), "amount", "7.5").Location()
	g.Put(g.Day(28), "amount", "5", "minutes", "30").Location()

	assert.Regexp(t, `7\.5.km.*\+2\.5.km`, g.Get("/review/2026-03").Text("[data-review-days]"))
	assert.Regexp(t, `7\.5.km`, g.Get("/review/2026-03/share?format=svg").OK().Body)
}
