package hobbies_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/web/webtest"
)

func TestANewUnitAsksWhatBecomesOfTheFigures(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{"rename": "5 of 20 miles", "convert": "3.107 of 12.427 miles"} {
		g := webtest.NewGuitar(t, "unit", "km", "weekly_amount", "20", "audience", "public")
		g.Put(g.Day(0), "amount", "5").Location()
		assert.Contains(t, g.Get("/feed?sort=new").Text("[data-record]"), "5 km")

		asked := g.Get(g.Path+"/edit").Form("#name").Fill("unit", "miles").Press(".primary").Is(422)
		assert.Contains(t, asked.Text("#unit_change-fault"), "1 record has an amount in km")
		assert.Contains(t, g.Get("/").Text("[data-hobby]"), "5 of 20 km")

		form := asked.Form("#name").Fill("unit_change", answer)
		form.Press(".primary").Location()
		form.Press(".primary").Location() // A second tap converts nothing again.
		assert.Contains(t, g.Get("/").Text("[data-hobby]"), want)
		assert.Contains(t, g.Get("/feed?sort=new").Text("[data-record]"), strings.Fields(want)[0]+" miles")
	}
}

func TestAUnitChangesFreelyUnlessAFigureWouldSuffer(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km")
	g.Put(g.Path, "unit", "page").Location()
	g.Put(g.Day(0), "amount", "1000").Location()
	g.Put(g.Day(1), "amount", "0.001").Location()
	g.Put(g.Path, "unit", "Pages").Location()

	g.Put(g.Path, "unit", "").Is(422)
	for _, factor := range []string{"", "0", "0.1", "1001", "x"} {
		assert.True(t, g.Put(g.Path, "unit", "words", "unit_change", "convert", "unit_factor", factor).Is(422).Has("#unit_factor-fault"), factor)
	}
	assert.Equal(t, "1000.001", g.Page().Mark("data-amount"))
}

func TestTheCoachsSummaryAndTheCardsHaveTheAmounts(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km", "goal_days", "5")
	for ago := range day.Date(5) {
		g.Put(g.Day(ago), "amount", "2.1").Location()
	}
	assert.Contains(t, g.Get(g.Path+"/summary").Text("[data-summary]"), "That makes 10.5 km in all.")
	assert.Contains(t, g.Page().Text("[data-hobby-card]"), "10.5 km")
}

func TestAnAnswerAboutOneUnitDoesNotConvertToAnother(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "miles")
	g.Put(g.Day(0), "amount", "1").Location()
	asked := g.Get(g.Path+"/edit").Form("#name").Fill("unit", "km").Press(".primary").Is(422)

	again := asked.Form("#name").Fill("unit", "m", "unit_change", "convert").Press(".primary").Is(422)
	again.Form("#name").Fill("unit_change", "convert").Press(".primary").Location()

	assert.Equal(t, "1609.344", g.Page().Mark("data-amount"))
}
