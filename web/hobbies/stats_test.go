package hobbies_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// row returns the figures that the charts' tables give for a period.
func row(page *webtest.Response, part, name string) []string {
	return page.Find(part + ` tr:has(th:contains("` + name + `")) td`).Map(func(_ int, s *goquery.Selection) string { return s.Text() })
}

func TestStatsAddUpByWeekMonthAndYear(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km", "audience", "public")
	assert.False(t, g.Get(g.Path+"/stats").OK().Has("svg.chart"))
	g.Put(g.Path+"/days/2025-12-31", "amount", "21.1", "minutes", "130").Location()
	g.Put(g.Path+"/days/2026-03-01", "amount", "0.1", "minutes", "10", "activity", "Easy").Location()
	g.Put(g.Path+"/days/2026-03-09", "amount", "0.2", "minutes", "20", "activity", "Easy").Location()
	g.Put(g.Path+"/days/2026-03-10", "amount", "5", "minutes", "200", "activity", "Secret", "audience", "private").Location()

	weeks := g.Get(g.Path + "/stats")
	assert.Equal(t, []string{"2", "5.2 km", "3 h 40 min"}, row(weeks, "#charts", "Week of 9 Mar"))
	assert.Equal(t, []string{"3", "5.3 km", "3 h 50 min"}, row(g.Get(g.Path+"/stats?by=month"), "#charts", "March 2026"))
	assert.Equal(t, []string{"1", "21.1 km", "2 h 10 min"}, row(g.Get(g.Path+"/stats?by=year"), "#charts", "2025"))
	assert.Equal(t, weeks.Find("svg.chart").Length(), weeks.Find("table").Length(), "each chart has its table")
	assert.Equal(t, []string{"1"}, row(weeks, "#year", "Tuesday"))
	assert.Contains(t, weeks.Text("#year li"), "2 days · 0.3 km · 30 min")
	assert.Contains(t, weeks.Text("#bests"), "Most in a day 31 Dec 202521.1 km")
	assert.Contains(t, weeks.Text("#bests"), "Most time in a day 10 Mar3 h 20 min")

	visit := g.Site.Visitor().Get(g.Path + "/stats")
	assert.Equal(t, []string{"1", "0.2 km", "20 min"}, row(visit, "#charts", "Week of 9 Mar"))
	assert.NotContains(t, visit.Body, "Secret")
	assert.NotContains(t, visit.Text("#bests"), "3 h 20 min")
}

func TestChartsTurnBackToTheFirstRecordAndForwardAgain(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Day(100)).Location()
	latest := g.Get(g.Path + "/stats")
	turn := func(page *webtest.Response, link string) *webtest.Response {
		return g.Get(page.Attr(link, "href")).OK()
	}

	earlier := turn(latest, "#charts-left")
	assert.Equal(t, []string{"1"}, row(earlier, "#charts", "Week of 1 Dec 2025"))
	assert.False(t, earlier.Has("#charts-left"))
	assert.Equal(t, latest.Text("#charts"), turn(earlier, "#charts-right").Text("#charts"))
	assert.Equal(t, "1 day in 2025", turn(latest, "#year-left").Text("#year-title"))
}

func TestALeapYearHas366DaysInTheHeatmapAndTheReview(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	id := site.Hobby(mina.Viewer, "Guitar", hobby.Private)
	site.RecordEach(mina, id, day.Range{First: day.New(2023, 12, 25), Last: day.New(2025, 1, 5)})

	stats, review := mina.Get(ui.HobbyPath(id)+"/stats?year=2024"), mina.Get("/review/2024")

	assert.Equal(t, "366 days in 2024", stats.Text("#year-title"))
	assert.Equal(t, 366, strings.Count(stats.Attr(".squares.text-hue", "d"), "M"))
	assert.Equal(t, []string{"100%"}, row(stats, "#year", "31 Dec"))
	assert.Equal(t, []string{"366", "366"}, []string{review.Mark("data-review-days"), review.Mark("data-year-days")})
	assert.Contains(t, review.Text("[data-review-hobby]"), "Best streak: 366 days")
}
