package share_test

import (
	"encoding/xml"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

type poster struct {
	Text  []string `xml:"text"`
	Image struct {
		Href string `xml:"href,attr"`
	} `xml:"image"`
}

func posterAt(t *testing.T, who *webtest.Client, path string) (p poster, words string) {
	t.Helper()
	answer := who.Get(who.Get(path).OK().Attr("#poster", "src")).OK()
	require.Contains(t, answer.Header.Get("Content-Type"), "image/svg+xml")
	require.NoError(t, xml.Unmarshal([]byte(answer.Body), &p))
	return p, strings.NewReplacer("\u2068", "", "\u2069", "").Replace(strings.Join(p.Text, "|"))
}

func TestARecordACardABoardAndAReviewEachGiveAPicture(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "goal_days", "2", "minutes", "30")
	g.Practise(2, 1)
	photo := []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 20, 10)}}
	record := g.Upload(g.Day(0), photo, "_method", "PUT", "note", "기타 🎸 </text><script> & \"so\" on").Location()

	p, words := posterAt(t, g.Client, record+"/share")
	assert.True(t, strings.HasPrefix(p.Image.Href, "data:image/jpeg;base64,"))
	assert.Contains(t, words, `Guitar, day 3|11 Mar 2026 · 30 min|기타 🎸 </text><script> & "so" on`)
	for path, want := range map[string]string{
		g.Path + "/cards/2/share": "2 days of Guitar|10 Mar 2026|2|stickers|1 h|total time",
		g.Path + "/share":         "Guitar|9 Mar 2026 – 11 Mar 2026|3|stickers in all|3 days|best streak",
		"/review/2026-03/share":   "March 2026|Guitar|3|days|3|stickers|1 h 30 min",
		"/review/2026/share":      "2026|Guitar|3|days",
	} {
		_, words := posterAt(t, g.Client, path)
		assert.Contains(t, words, want)
	}

	g.Site.Visitor().Get(record).Is(404)
	for _, unearned := range []string{"0", "1", "3", "4", "9223372036854775807", "x"} {
		g.Get(g.Path + "/cards/" + unearned + "/share").Is(404)
	}
}

func TestAFullBoardIsSharedWhileTheNextIsStillEmpty(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Get(g.Path + "/share").Is(404)
	g.Practise(28, 1)

	_, words := posterAt(t, g.Client, g.Path+"/share")

	assert.Contains(t, words, "11 Feb 2026 – 10 Mar 2026")
}

func previewOf(t *testing.T, g webtest.Guitar, page *webtest.Response) image.Config {
	t.Helper()
	address, err := url.Parse(page.Attr(`[property="og:image"]`, "content"))
	require.NoError(t, err)
	require.True(t, address.IsAbs())
	size, _, err := image.DecodeConfig(strings.NewReader(g.Site.Visitor().Get(address.EscapedPath()).OK().Body))
	require.NoError(t, err)
	return size
}

func TestAPublicLinkHasAPreviewOfWhatAVisitorMaySee(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(3, 1)
	record := g.Put(g.Day(0), "audience", "public", "note", `A "clean" F chord`).Location()

	for _, who := range []*webtest.Client{g.Client, g.Site.Visitor()} {
		page := who.Get(record)
		assert.Equal(t, "Guitar, day 1 · mina", page.Attr(`[property="og:title"]`, "content"), "private days are not counted")
		assert.Equal(t, `A "clean" F chord`, page.Attr(`[property="og:description"]`, "content"))
		assert.Equal(t, 960, previewOf(t, g, page).Width)
		assert.Equal(t, 960, previewOf(t, g, who.Get("/people/mina")).Width)
	}
	g.Upload(g.Day(0), []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 20, 10)}}, "_method", "PUT").Location()
	assert.Equal(t, 20, previewOf(t, g, g.Get(record)).Width)

	g.Put(g.Day(0), "audience", "friends").Location()
	g.Get(record + "/preview").Is(404)
	for _, path := range []string{record, g.Path, g.Path + "/diary", "/", "/review/2026", record + "/share"} {
		assert.False(t, g.Get(path).OK().Has(`[property^="og:"]`), path)
	}
}

func TestASiteForMembersPreviewsNothing(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, func(c *config.Config) { c.Readers = "members" })
	mina := site.Member("mina")
	_, id := site.Share(mina, "Scales")

	for _, path := range []string{ui.RecordPath(id), "/people/mina"} {
		assert.False(t, mina.Get(path).OK().Has(`[property^="og:"]`), path)
		mina.Get(path + "/preview").Is(404)
		assert.Contains(t, site.Visitor().Get(path+"/preview").Location(), "/login")
	}
}
