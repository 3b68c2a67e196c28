package records_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/web/webtest"
)

func TestANewStickerGetsTheMostParticularLineThatIsTrue(t *testing.T) {
	t.Parallel()
	site := webtest.New(t) // on a Wednesday
	mina := site.Member("mina")
	for name, c := range map[string]struct {
		hobby []string
		ago   []day.Date // The last is the new one.
		want  string
	}{
		"the first":                  {nil, []day.Date{0}, "Day one is in the book. 65 more to your first card."},
		"a best streak":              {nil, []day.Date{2, 1, 0}, "3 in a row, your best yet. 63 more to your first card."},
		"only as long as the best":   {[]string{"goal_days", "3"}, []day.Date{5, 4, 1, 0}, "2 in a row. 2 more to your next card."},
		"a return":                   {[]string{"goal_days", ""}, []day.Date{5, 4, 0}, "Welcome back! That makes 3 stickers."},
		"a rest day is no break":     {[]string{"goal_days", "", "weekdays", "mon", "weekdays", "wed"}, []day.Date{2, 0}, "2 in a row, your best yet."},
		"a past day":                 {[]string{"goal_days", ""}, []day.Date{0, 9}, "Filled in. That makes 2 stickers."},
		"a past day that joins two":  {[]string{"goal_days", ""}, []day.Date{2, 0, 1}, "3 in a row, your best yet."},
		"a week's target":            {[]string{"goal_days", "", "per_week", "2"}, []day.Date{2, 0}, "That’s this week’s target met."},
		"a second week":              {[]string{"goal_days", "", "per_week", "1"}, []day.Date{8, 0}, "A 2-week streak, your best yet."},
		"more than a week's target":  {[]string{"goal_days", "", "per_week", "1"}, []day.Date{8, 1, 0}, "That makes 3 stickers."},
		"on the way":                 {[]string{"goal_days", "", "per_month", "5"}, []day.Date{9, 0}, "2 of 5 this month."},
		"a return after a week away": {[]string{"goal_days", "", "per_week", "2"}, []day.Date{15, 0}, "Welcome back! That makes 2 stickers."},
		"a week's amount":            {[]string{"goal_days", "", "per_week", "5", "unit", "km", "weekly_amount", "10"}, []day.Date{1, 0}, "You’ve reached your 10 km this week."},
	} {
		path := mina.Post("/hobbies", append(c.hobby, "name", name)...).Location()
		var last *webtest.Response
		for _, ago := range c.ago {
			last = mina.Put(path+"/days/"+(site.Today(mina.Viewer)-ago).String(), "amount", "5")
		}
		assert.Equal(t, c.want, last.Follow().Text("[data-reward]"), name)
	}
}

const recordButton = "button[id^=record-today]"

func TestEachMilestoneAndCardIsGoldAndHasItsMomentOnce(t *testing.T) {
	t.Parallel()
	for _, n := range []day.Date{1, 7, 30, 66, 100, 365, 2, 67} {
		g := webtest.NewGuitar(t)
		g.Site.RecordEach(g.Client, g.Post("/hobbies", "name", "Guitar").ID(), day.Range{First: g.Today - n + 1, Last: g.Today - 1})
		milestone := n != 2 && n != 67

		page := g.Get("/").Form(recordButton).Send().Follow()

		assert.Equal(t, milestone, page.Has(fmt.Sprintf(`[data-moment="%d"]`, n)), n)
		assert.Equal(t, milestone, page.Has("[data-hobby] .sticker.fresh.gold"), n)
		assert.False(t, g.Get("/").Has("[data-moment], [data-reward]"), "a reload repeats nothing")
		again := page.Form("[data-undo]").Send().Follow().Form(recordButton).Send().Follow()
		assert.Equal(t, []bool{true, false}, []bool{again.Has("[data-reward]"), again.Has("[data-moment]")}, n)
	}
}

func TestAMomentThatNoPageCouldShowWaitsOnTheDashboard(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Site.As(g.Viewer).Post(g.Day(0)+"/additions", "once", "key", "minutes", "5").Location()

	assert.Equal(t, "1", g.Get("/").Mark("data-moment"))
	assert.False(t, g.Site.As(g.Viewer).Get("/").Has("[data-moment]"))
}

func TestOnlyANewStickerIsRewardedAndOnlyForItsOwner(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "audience", "public")
	saved := g.Put(g.Day(0))
	joon := g.Site.Member("joon")
	joon.SetCookie("pastime_earned", fmt.Sprint(saved.ID()))

	assert.False(t, joon.Get(saved.Location()).OK().Has(".celebration"))
	assert.True(t, saved.Follow().Has("[data-moment]"))
	assert.False(t, g.Put(g.Day(0), "note", "Later").Follow().Has(".celebration"))
}

func TestUndoTakesBackATapAndAsksBeforeItLosesMore(t *testing.T) {
	t.Parallel()
	photo := []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 20, 10)}}
	for name, since := range map[string]func(g webtest.Guitar, record string){
		"a note":       func(g webtest.Guitar, _ string) { g.Put(g.Day(0), "note", "Clean F chord") },
		"a photo":      func(g webtest.Guitar, _ string) { g.Upload(g.Day(0), photo, "_method", "PUT") },
		"more minutes": func(g webtest.Guitar, _ string) { g.Post(g.Day(0)+"/additions", "once", "key", "minutes", "5") },
		"an activity":  func(g webtest.Guitar, _ string) { g.Put(g.Day(0), "activity", "Scales") },
		"a face":       func(g webtest.Guitar, _ string) { g.Put(g.Day(0), "sticker", "tough") },
		"a cheer":      func(g webtest.Guitar, record string) { g.Site.Member("joon").Put(record + "/reaction") },
		"an amount":    func(g webtest.Guitar, _ string) { g.Put(g.Day(0), "amount", "2") },
		"a comment":    func(g webtest.Guitar, record string) { g.Site.Member("joon").Post(record+"/comments", "body", "Bravo") },
	} {
		g := webtest.NewGuitar(t, "minutes", "25", "audience", "public")
		undo := g.Put(g.Day(0)).Follow().Form("[data-undo]")
		for range 2 {
			assert.Equal(t, "0/1", undo.Send().Follow().Mark("data-today"))
		}

		saved := g.Put(g.Day(0))
		since(g, saved.Location())
		asked := g.Get("/").Form("[data-undo]").Send().Follow()

		assert.Equal(t, "1/1", asked.Mark("data-today"), name)
		assert.Equal(t, "0/1", asked.Form("[role=alert] button").Send().Follow().Mark("data-today"), name)
	}
}

func TestAPastDayIsRewardedUnderItsOwnNumber(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(1, 0)

	assert.Equal(t, "Day 1 of Guitar", g.Put(g.Day(5)).Follow().Text(".celebration h2"))
}

func TestAfterAMissedDayTheTileIsKind(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Practise(2, 0)

	assert.Contains(t, g.Later(48*time.Hour).Get("/").Text("[data-hobby]"), "Good to see you")
}

func TestAChipSetsTheActivityUnlessAnotherWasTyped(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Day(1), "activity", "Scales").Location()
	g.Put(g.Day(2), "activity", "Chords").Location()
	saved := func(fields ...string) string {
		g.Get(g.Day(0)).Form("#note").Fill(fields...).Send().Location()
		return g.Get(g.Day(0)).Attr("#activity", "value")
	}

	assert.Equal(t, 2, g.Get(g.Day(0)).Find("[name=chip]").Length())
	assert.Equal(t, "Scales", saved("chip", "Scales"))
	assert.Equal(t, "Chords", saved("chip", "Chords"))
	assert.Equal(t, "Arpeggios", saved("chip", "Scales", "activity", "Arpeggios"))
	assert.Empty(t, saved("activity", ""))
}
