package browser

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestARecordsFormShowsItsClubsWithAndWithoutSignal(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	mina, ben := site.Member("mina"), site.Member("ben")
	club := site.Club(ben.Viewer, "Sketchers", mina.Viewer)
	ink, today := site.ClubHobby(mina.Viewer, "Ink", club), site.Today(mina.Viewer)
	shared := func() int { return len(ben.Get(ui.ClubPath(club) + "/feed").Marks("data-record")) }
	mina.Put(ui.DayPath(ink, today-1), "audience", "private").Location()
	b := openAs(t, site, mina)

	b.visit(ui.DayPath(ink, today-1))
	b.until(`!document.querySelector("[data-clubs]").checkVisibility()`)
	eval[bool](b, `(audience.value = "private", audience.dispatchEvent(new Event("change", { bubbles: true })))`)
	b.sees("[data-clubs] :checked")
	b.click(".save-bar .primary")
	b.sees("[data-shared-with]")
	require.Equal(t, 1, shared())

	b.visit("/")
	b.keeps("Sketchers", true)
	b.offline(true)
	b.visit("/")
	b.click(".offline-hobby summary")
	b.sees("[data-clubs] :checked")
	b.write(".offline-hobby textarea", "Drawn on the train")
	b.click(".offline-hobby details .primary")
	b.keeps("Drawn on the train", true)
	b.offline(false)
	require.Eventually(t, func() bool { return shared() == 2 }, webtest.Timeout, webtest.Tick)
}
