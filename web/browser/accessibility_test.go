package browser

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

// audit lists a page's WCAG 2.2 AA violations in both themes, and says if it scrolls sideways.
// It opens whatever is folded away, apart from menus, which would cover their neighbours. Stickers are hidden from
// screen readers and hold no text, so it spares the time of looking into each.
const audit = `(async () => {
	const found = [];
	const run = async (theme, runOnly) => {
		document.documentElement.dataset.theme = theme;
		document.getAnimations().forEach((animation) => animation.finish());
		for (const violation of (await axe.run({ exclude: "svg.hidden, .sticker" }, { runOnly, resultTypes: ["violations"], preload: false })).violations) {
			found.push(theme + ": " + violation.id + ": " + violation.nodes[0].html.slice(0, 200) + " " + violation.nodes[0].failureSummary);
		}
	};
	document.querySelectorAll("details:not(.menu)").forEach((fold) => (fold.open = true));
	await run("light", { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] });
	await run("dark", { type: "rule", values: ["color-contrast", "link-in-text-block"] });
	if (document.documentElement.scrollWidth > document.documentElement.clientWidth) {
		const widest = [...document.querySelectorAll("body *")].findLast((e) => e.getBoundingClientRect().right > innerWidth && !e.closest(".truncate, .sr-only"));
		found.push("it scrolls sideways: " + widest?.outerHTML.slice(0, 200));
	}
	return found;
})()`

func (b *tab) audit(pages []string) {
	b.t.Helper()
	for _, address := range pages {
		b.visit(address)
		b.auditThis()
	}
}

func (b *tab) auditThis() {
	b.t.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	require.NoError(b.t, err, "`make test` installs axe-core")
	b.sees("main:not(:has(.htmx-request))")
	eval[bool](b, string(axe)+";true")
	assert.Empty(b.t, eval[[]string](b, audit), eval[string](b, "location.href"))
}

func TestEveryPageIsAccessibleInBothThemesAndFitsAPhone(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	tour := site.Tour()
	pages := tour.Pages(tour.Admin)
	require.Greater(t, len(pages), 30)

	openAs(t, site, tour.Admin).audit(slices.Compact(slices.Sorted(slices.Values(append(pages, "/nowhere")))))
}

func TestAVisitorsAndANewcomersPagesAreAccessible(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	newcomer := site.Member("하루")
	newcomer.Post("/settings", "language", "ko").Location()
	invitation := newcomer.Post("/clubs", "name", "스케치").Follow().Mark("data-invitation")

	open(t, site).audit([]string{"/", "/login", "/signup", invitation})
	openAs(t, site, newcomer).audit([]string{"/", "/hobbies/new", "/people/하루", "/notifications", "/search", "/settings", "/review"})
}

func TestTheAuditFindsAFault(t *testing.T) {
	t.Parallel()
	b := open(t, webtest.New(t))
	b.audit([]string{"/login"})

	eval[bool](b, `!document.querySelector("label").remove()`)

	assert.Contains(t, eval[[]string](b, audit)[0], "light: label")
}
