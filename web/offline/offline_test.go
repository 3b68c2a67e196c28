package offline_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/testenv"
	view "pastime/views/offline"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestTheManifestIsInThePagesLanguageAndAllThatItNamesExists(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	mina.Post("/settings", "language", "ko").Location()
	body := mina.Get(mina.Get("/").Attr("link[rel=manifest]", "href")).OK().Body

	var manifest view.Manifest
	require.NoError(t, json.Unmarshal([]byte(body), &manifest))
	assert.Equal(t, "오늘", manifest.Shortcuts[0].Name)
	named := regexp.MustCompile(`"(/[^"]*)"`).FindAllStringSubmatch(body+mina.Get("/sw.js").OK().Body, -1)
	require.Greater(t, len(named), 15)
	for _, address := range named {
		mina.Get(address[1]).OK()
	}
}

func TestFetchingTheOfflinePageTakesNothingFromTheNextPage(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Path + "/timer").Location()
	g.Post("/settings", "name", "Mina").Location()

	page := g.Get("/offline").OK()

	assert.False(t, page.Has(".timer, .notice[role]"))
	assert.Equal(t, "Saved.", g.Get("/").Text(".notice"))
}
