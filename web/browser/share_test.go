package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"

	"pastime/views/ui"
)

func TestAPosterGoesToTheShareSheetAsAPNG(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	_, id := site.Share(mina, "기타 🎸")
	b := openAs(t, site, mina)
	// A headless browser has no share sheet.
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		navigator.canShare = () => true;
		navigator.share = async ({ files: [file] }) => {
			const { width, height } = await createImageBitmap(file);
			document.title = [file.name, file.type, width, height].join(" ");
		}`})

	b.visit(ui.SharePath(ui.RecordPath(id)))
	b.click("#send-poster:not([hidden])")

	b.until(`document.title === "pastime-guitar-day-1.png image/png 1080 1350"`)
	b.sees(`#save-poster[href^="blob:"][download$=".png"]`)
}

func TestAPostersTextStaysWithinItsFrame(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina := site.Member("mina")
	mina.Post("/settings", "name", strings.Repeat("W", 50)).Location()
	b := openAs(t, site, mina)
	for _, word := range []string{"W", "한글 ", "🎸", "Some ordinary words, "} {
		name := string([]rune(strings.Repeat(word, 60))[:60])
		hobby := mina.Post("/hobbies", "name", name, "unit", string([]rune(name)[:20]), "goal_days", "1", "minutes", "1439").Location()
		record := mina.Put(hobby+"/days/2026-03-01", "note", strings.Repeat(word, 400), "activity", name, "amount", "999999.999").Location()
		for _, path := range []string{record, hobby, hobby + "/cards/1", "/review/2026"} {
			b.visit(ui.SharePath(path) + "?format=svg")
			assert.Empty(t, eval[[]string](b, `[...document.querySelectorAll("text")].filter((text) => {
				const { x, y, width, height } = text.getBBox();
				return x < 44 || x + width > 1036 || y < 760 || y + height > 1306;
			}).map((text) => text.textContent)`), path)
		}
	}
}
