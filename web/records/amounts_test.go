package records_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func figures(page *webtest.Response) [2]string {
	return [2]string{page.Mark("data-amount"), page.Mark("data-minutes")}
}

func TestAdditionsAreExactAndMakeOneRecord(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km", "weekly_amount", "20", "minutes", "30")
	g.Put(g.Day(2), "amount", "14,3 km").Location()
	g.Put(g.Day(3), "amount", "100").Location() // last week

	first := g.Post(g.Day(0)+"/additions", "once", "a", "amount", "0.1").Location()
	second := g.Post(g.Day(0)+"/additions", "once", "b", "amount", "0.2")

	assert.Equal(t, first, second.Location())
	assert.Equal(t, [2]string{"0.3", "0"}, figures(second.Follow()))
	assert.Contains(t, g.Get("/").Text("[data-hobby]"), "0.3 km today · 14.6 of 20 km this week")
	assert.Equal(t, [2]string{"114.6", "3"}, [2]string{g.Page().Mark("data-amount"), g.Page().Mark("data-stickers")})
	assert.Equal(t, [2]string{"0.3", "5"}, figures(g.Put(g.Day(0), "minutes", "5").Follow()), "a field left out stays")
	assert.Equal(t, [2]string{"0", "5"}, figures(g.Put(g.Day(0), "amount", "").Follow()))
}

func TestAnAdditionCountsOnceAndTwoDevicesBothCount(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)

	testenv.Together(t, 6, func(i int) error {
		g.Post(g.Day(0)+"/additions", "once", []string{"phone", "laptop"}[i%2], "minutes", "10").Location()
		return nil
	})

	assert.Equal(t, "20", g.Put(g.Day(0)).Follow().Mark("data-minutes"))
}

func TestATileGivesEachAdditionAKeyOfItsOwn(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	tile := g.HTMX().Put(g.Day(0)).OK()
	for range 2 {
		form := tile.Form(`[name=minutes]`).Fill("minutes", "10")
		tile = form.Send().OK()
		form.Send().OK()
	}
	assert.Contains(t, tile.Text("[data-hobby]"), "20 min today")

	refused := tile.Form(`[name=minutes]`).Fill("minutes", "1430").Send().Is(422)
	assert.Equal(t, "#"+refused.Attr("form", "id"), refused.Header.Get("HX-Retarget"))
	assert.Contains(t, refused.Text(".field-error"), "1420 min")
}

func TestABadAmountGetsAMessageBesideItsFieldAndKeepsTheText(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km")
	for typed, message := range map[string]string{
		"-1": "0 or more", "1e9": "a number such as", "NaN": "a number such as", "1,200": "Write 1200 or 1.2", "3 miles": "counts in km",
	} {
		saved := g.Put(g.Day(0), "amount", typed, "note", "Along the canal").Is(422)
		assert.Equal(t, "Along the canal", saved.Text("#note"))
		for field, page := range map[string]*webtest.Response{
			"amount":        g.Post(g.Day(0)+"/additions", "once", "a", "amount", typed).Is(422),
			"weekly_amount": g.Put(g.Path, "unit", "km", "weekly_amount", typed).Is(422),
		} {
			assert.Equal(t, typed, page.Attr("[aria-invalid][name="+field+"]", "value"))
			assert.Contains(t, page.Text(".field-error"), message)
		}
		assert.Equal(t, typed, saved.Attr("#amount", "value"))
		assert.Contains(t, saved.Text("#amount-fault"), message)
	}
	g.Post(g.Day(0)+"/additions", "minutes", "5").Is(422)
	g.Post(g.Day(0)+"/additions", "once", "a").Is(422)
	g.Post(g.Day(-1)+"/additions", "once", "a", "minutes", "5").Is(422)
	assert.Equal(t, "0", g.Page().Mark("data-stickers"))
}

func TestAnOpenFormNeitherUndoesAnAdditionNorTakesANewUnit(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "unit", "km")
	g.Put(g.Day(0), "amount", "5").Location()
	noted, measured, added := g.Get(g.Day(0)).Form("#note"), g.Get(g.Day(1)).Form("#note"), g.Page().Form("[name=amount]")
	g.Post(g.Day(0)+"/additions", "once", "a", "amount", "5", "minutes", "10").Location()
	g.Put(g.Path, "unit", "miles", "unit_change", "convert", "unit_factor", "0.5").Location()

	assert.Equal(t, [2]string{"5", "10"}, figures(noted.Fill("note", "Windy").Press(".primary").Follow()))
	assert.Contains(t, added.Fill("amount", "8").Send().Is(409).Text(".field-error"), "changed to miles")
	asked := measured.Fill("amount", "8").Press(".primary").Is(409)
	assert.Equal(t, "4", asked.Form("#note").Fill("amount", "4").Press(".primary").Follow().Mark("data-amount"))
}

func TestARecordLeadsToTheDaysAroundItThatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	first, secret, last := g.Put(g.Day(9)).Location(), g.Put(g.Day(4), "audience", "private").Location(), g.Put(g.Day(0)).Location()
	around := func(c *webtest.Client, path string) [2]string {
		page := c.Get(path).OK()
		return [2]string{page.Attr("[data-earlier]", "href"), page.Attr("[data-later]", "href")}
	}

	assert.Equal(t, [2]string{first, last}, around(g.Client, secret))
	assert.Equal(t, [2]string{"", last}, around(g.Site.Visitor(), first))
	assert.Equal(t, [2]string{first, ""}, around(g.Site.Member("joon"), last))
}
