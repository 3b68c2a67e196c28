package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestFocusingTheSearchBoxOffersRecentSearches(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	mina.Post("/searches", "q", "piano").Location()
	b := openAs(t, site, mina)
	b.visit("/feed")
	b.write("#q", "ridge"+kb.Enter)
	b.until(`location.search === "?q=ridge" && !document.querySelector(".search-offers")`)

	b.visit("/feed")
	b.click("#q")
	b.click(`[data-recent="ridge"] button`)
	b.until(`!document.querySelector('[data-recent="ridge"]') && document.activeElement.id === "q"`)
	b.sees(`[data-recent="piano"]`)
	assert.Equal(t, []string{"piano"}, mina.Get("/search").Marks("data-recent"))
}
