package records_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestATimerShowsEverywhereAndAddsToTheDayOnWhichItStarted(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "minutes", "25").Later(11*time.Hour + 40*time.Minute)
	g.Get("/").Form("[id^=timer-button]").Send().Location()
	g = g.Later(20 * time.Minute)
	g.Put(g.Path + "/timer").Location() // A second tap does not start it again.
	g = g.Later(20 * time.Minute)
	for _, path := range []string{"/", "/feed", "/settings", "/nowhere"} {
		assert.Equal(t, "40 min", g.Get(path).Text("[data-timer] [role=timer]"), path)
	}

	stop := g.Get("/feed").Form("[data-timer] button")
	assert.Contains(t, stop.Send().Follow().Text(".notice"), "minutes are added")
	assert.False(t, stop.Send().Follow().Has("[data-timer]"))

	assert.Equal(t, "1", g.Page().Mark("data-stickers"))
	assert.Equal(t, "40", g.Put(g.Day(1)).Follow().Mark("data-minutes"))
}

func TestTwoDevicesThatStopATimerTogetherAddItOnce(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	record := g.Put(g.Day(0), "minutes", "5").Location()
	g.Put(g.Path + "/timer").Location()
	g = g.Later(10 * time.Minute)

	testenv.Together(t, 4, func(int) error { g.Delete(g.Path + "/timer").Location(); return nil })

	assert.Equal(t, "15", g.Get(record).Mark("data-minutes"))
}

func TestAForgottenTimerAsksHowLongItReallyWas(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Path + "/timer").Location()
	g = g.Later(9 * time.Hour)
	assert.Contains(t, g.Get("/").Text("[data-timer]"), "How long was it?")

	asked := g.Delete(g.Path + "/timer").Is(422)
	assert.Equal(t, "0", g.Page().Mark("data-stickers"))
	assert.Equal(t, "-5", asked.Form("#minutes").Fill("minutes", "-5").Send().Is(422).Attr("#minutes", "value"))
	asked.Form("#minutes").Fill("minutes", "45").Send().Location()

	assert.Equal(t, "45", g.Put(g.Day(0)).Follow().Mark("data-minutes"))
}

func TestATimerThatIsDiscardedOrStoppedAtOnceEarnsNothing(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Path + "/timer").Location()
	stale := g.Get(g.Path + "/timer").Form("#minutes")
	assert.Contains(t, g.Delete(g.Path+"/timer").Follow().Text(".notice"), "under half a minute")

	g = g.Later(time.Minute)
	g.Put(g.Path + "/timer").Location()
	g = g.Later(time.Hour)
	assert.True(t, stale.From(g.Client).Press("[name=discard]").Follow().Has("[data-timer]"), "an old page does not end a new timer")
	assert.False(t, g.Get(g.Path+"/timer").Form("#minutes").Press("[name=discard]").Follow().Has("[data-timer]"))
	assert.Equal(t, "0", g.Page().Mark("data-stickers"))
}

func TestATimerOutlastsArchivingAndAFullDayButNotItsHobby(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	full := g.Put(g.Day(0), "minutes", "1430").Location()
	g.Put(g.Path + "/timer").Location()
	g.Put(g.Path + "/archive").Location()
	g = g.Later(time.Hour)

	assert.True(t, g.Delete(g.Path+"/timer").Is(422).Has("[data-timer]"))
	g.Delete(full).Location()
	g.Delete(g.Path + "/timer").Location()
	assert.Equal(t, "60", g.Put(g.Day(0)).Follow().Mark("data-minutes"))
	g.Put(g.Path + "/timer").Is(422)

	g.Delete(g.Path + "/archive").Location()
	assert.True(t, g.Put(g.Path+"/timer").Follow().Has("[data-timer]"))
	assert.False(t, g.Delete(g.Path).Follow().Has("[data-timer]"))
}

func TestADayThatIsBeingTimedDoesNotGetTheUsualMinutesToo(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "minutes", "25")
	g.Put(g.Path + "/timer").Location()
	assert.Equal(t, []string{"", "25"}, []string{g.Get(g.Day(0)).Attr("#minutes", "value"), g.Get(g.Day(1)).Attr("#minutes", "value")})

	record := g.Put(g.Day(0)).Location()
	g = g.Later(40 * time.Minute)
	g.Delete(g.Path + "/timer").Location()

	assert.Equal(t, "40", g.Get(record).Mark("data-minutes"))
}

func TestMinutesThatWereTypedForATimerThatHasGoneAreOfferedAsAnAddition(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	g.Put(g.Path + "/timer").Location()
	stale := g.Get(g.Path + "/timer").Form("#minutes")
	g.Delete(g.Path+"/timer", "discard", "on").Location()

	offered := stale.Fill("minutes", "40").Send().Follow()

	assert.Contains(t, offered.Text(".notice"), "already stopped")
	assert.Equal(t, "40", offered.Form("[name=minutes]").Send().Follow().Mark("data-minutes"))
}

func TestAStoppedTimerSaysWhereItsMinutesWentAndUndoAsksBeforeLosingThem(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t, "minutes", "20")
	g = g.Later(11*time.Hour + 40*time.Minute)
	g.Put(g.Path + "/timer").Location()
	g = g.Later(40 * time.Minute)

	assert.Regexp(t, "40 min.* added to .*Wednesday", g.HTMX().Delete(g.Path+"/timer").OK().Body)

	g.Put(g.Path + "/timer").Location()
	g = g.Later(45 * time.Minute)
	asked := g.Delete(g.Path + "/timer").Follow().Form("[data-undo]").Send().Follow()
	assert.Equal(t, "45", asked.Mark("data-minutes"))
}
