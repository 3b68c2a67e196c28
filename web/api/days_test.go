package api_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestADayIsRecordedAsThePageWouldAndAFieldLeftOutStays(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.mina.Post("/settings", "timezone", "Pacific/Auckland").Location()
	assert.JSONEq(t, `["2026-03-12", 0, 1, false]`, s.program.Get("/api/v1/today").OK().At(`[date,done,total,hobbies.0.done]`).Raw)

	first := s.program.JSON("PUT", s.today, `{"note": "Scales", "amount": 5.2, "sticker": "calm"}`).OK()
	again := s.program.JSON("PUT", s.hobby+"/days/2026-03-12", `{"minutes": 20}`).OK()

	assert.Equal(t, first.At("id").Int(), again.At("id").Int())
	assert.JSONEq(t, `["Scales", 5.2, "calm", 20, "private", 1]`, again.At(`[note,amount,sticker,minutes,audience,number]`).Raw)
	assert.JSONEq(t, `[1, 1, true, 1]`, s.program.Get("/api/v1/today").At(`[done,total,hobbies.0.done,hobbies.0.streak]`).Raw)
	page := s.mina.Get(ui.RecordPath(first.At("id").Int())).OK()
	assert.Equal(t, "1/1 5.2", page.Mark("data-today")+" "+page.Mark("data-amount"))

	for range 2 {
		s.program.JSON("DELETE", s.today, "").Is(204)
	}
	s.program.Get(s.today).Problem(404)
}

func TestAnAdditionWithAKeyIsMadeOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	add := func(key, body string) *webtest.Response {
		return s.program.With("Idempotency-Key", key).JSON("POST", s.today+"/additions", body)
	}
	var taps sync.WaitGroup
	for range 4 {
		taps.Go(func() { assert.EqualValues(t, 10, add("a", `{"minutes": 10}`).At("minutes").Int()) })
	}
	taps.Wait()

	assert.Equal(t, "Idempotency-Key", add("a", `{"minutes": 15}`).Problem(409))
	assert.EqualValues(t, 20, add("b", `{"minutes": 10}`).OK().At("minutes").Int())
	add("", `{"minutes": 1}`).OK()
	assert.EqualValues(t, 22, add("", `{"minutes": 1}`).OK().At("minutes").Int(), "without a key each one adds")
	add("c", `{"minutes": 1440}`).Problem(422)
	add("c", `{"minutes": 8}`).OK() // A refusal does not use its key up.

	s.Env.Clock.Add(13 * time.Hour)
	assert.JSONEq(t, `["2026-03-11", 30]`, add("b", `{"minutes": 10}`).OK().At(`[date,minutes]`).Raw, "a retry after midnight")
	assert.EqualValues(t, 1, s.Env.Count(t, `SELECT count(*) FROM records`))
	s.program.JSON("DELETE", "/api/v1/records/1", "").Is(204)
	assert.Contains(t, add("b", `{"minutes": 10}`).Is(409).At("detail").Str, "deleted since")
}

func TestAVersionKeepsAProgramFromUndoingAnEdit(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	version := s.program.JSON("PUT", s.today, `{"note": "Scales"}`).OK().At("version").Raw
	s.mina.Put(ui.DayPath(s.hobbyID, s.Today(s.mina.Viewer)), "note", "Chords").Location()

	conflict := s.program.JSON("PUT", s.today, `{"note": "Arpeggios", "version": `+version+`}`)
	merged := s.program.JSON("PUT", s.today, `{"note": "Scales", "minutes": 5, "version": `+version+`}`).OK()

	assert.Equal(t, "note", conflict.Problem(409))
	assert.Equal(t, "Chords", conflict.At("theirs.note").Str)
	assert.JSONEq(t, `["Chords", 5]`, merged.At(`[note,minutes]`).Raw)

	shared := merged.At("version").Str
	for range 2 {
		s.program.JSON("PUT", s.today, `{"note": "One's", "version": "`+shared+`"}`).OK()
	}
	s.program.JSON("PUT", s.today, `{"note": "Another's", "version": "`+shared+`"}`).Problem(409)
	s.program.JSON("PUT", s.today, `{"note": "Cut short", "version": "`+shared[:40]+`"}`).Problem(422)
}

func TestPhotosAreAddedFetchedAndRemoved(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	photos := []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 64, 48)}}

	s.program.Upload(s.today+"/photos", photos, "alt", "My guitar").OK()
	saved := s.program.Upload(s.today+"/photos", photos, "alt", "My guitar").OK()

	require.JSONEq(t, `[1, "My guitar", 64]`, saved.At(`[photos.#,photos.0.alt,photos.0.width]`).Raw, "the same photo again is not added")
	picture := s.program.Get(saved.At("photos.0.path").Str).OK()
	assert.Equal(t, "image/jpeg", picture.Header.Get("Content-Type"))
	assert.Equal(t, s.mina.Get("/photos/1").OK().Body, picture.Body)
	assert.Equal(t, "note", s.program.Upload(s.today+"/photos", photos, "note", "Lost?").Problem(422))
	assert.Equal(t, "photos", s.program.Upload(s.today+"/photos", []webtest.File{{Field: "photos", Name: "a", Data: []byte("text")}}).Problem(422))
	assert.Equal(t, "photos", s.program.Upload(s.today+"/photos", []webtest.File{{Field: "photos", Name: "a", Data: make([]byte, 27<<20)}}).Problem(413))

	assert.Equal(t, "[]", s.program.JSON("PUT", s.today, `{"remove_photo": [1]}`).OK().At("photos").Raw)
	s.program.Get(saved.At("photos.0.path").Str).Problem(404)
}

func TestTheTimerAddsItsMinutesOnceAndAsksWhenItWasForgotten(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	timer := s.hobby + "/timer"
	assert.True(t, s.program.JSON("PUT", timer, "{}").OK().At("running").Bool())
	s.Env.Clock.Add(25 * time.Minute)
	assert.EqualValues(t, 25, s.program.JSON("PUT", timer, "").OK().At("minutes").Int(), "it goes on")

	assert.EqualValues(t, 25, s.program.JSON("DELETE", timer, "").OK().At("record.minutes").Int())
	assert.JSONEq(t, `{"was_running": false}`, s.program.JSON("DELETE", timer, "").OK().Body)

	s.program.JSON("PUT", timer, "").OK()
	s.Env.Clock.Add(7 * time.Hour)
	assert.Equal(t, "minutes", s.program.JSON("DELETE", timer, "").Problem(422))
	assert.JSONEq(t, `{"was_running": true}`, s.program.JSON("DELETE", timer+"?minutes=0", "").OK().Body)
	assert.EqualValues(t, 25, s.program.Get(s.today).At("minutes").Int())
}

func TestCursorsGiveEachItemOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	shared, club := s.Hobby(s.mina.Viewer, "Chess", "public"), s.Club(s.mina.Viewer, "Boards")
	require.NoError(t, s.Clubs.Link(t.Context(), s.mina.Viewer, club, shared))
	for ago := range day.Date(35) {
		s.Record(s.mina.Viewer, shared, s.Today(s.mina.Viewer)-ago, "")
		s.Comment(s.mina.Viewer, 1, 0, ago.String())
	}
	s.Settle()

	for _, list := range []string{fmt.Sprint("/hobbies/", shared, "/days?"), "/feed?sort=new&", "/feed?", "/records/1/comments?", "/clubs/1/feed?"} {
		seen, items, pages := map[int64]bool{}, 0, 0
		for after := ""; pages == 0 || after != ""; pages++ {
			page := s.program.Get("/api/v1" + list + "after=" + after).OK()
			for _, id := range page.At("items.#.id").Array() {
				seen[id.Int()], items = true, items+1
			}
			after = page.At("next").Str
		}
		assert.Equal(t, []int{35, 35, 2}, []int{len(seen), items, pages}, list)
	}
}

func TestOthersGetNoMoreOfAHobbyThanItsPageShows(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.program.JSON("PUT", s.hobby, `{"audience": "public", "purpose": "For my wedding", "weekdays": ["wed", "mon"]}`).OK()
	s.program.JSON("PUT", s.today, `{"minutes": 10}`).OK()
	s.program.JSON("PUT", s.hobby+"/days/2026-03-09", `{"minutes": 7, "activity": "Our song", "audience": "private"}`).OK()
	stranger := s.Program(s.Person("jun"), "read")

	assert.Equal(t, "For my wedding", s.program.Get(s.hobby).At("purpose").Str)
	assert.JSONEq(t, `["id", "name", "category", "colour", "character", "minutes", "unit", "weekdays", "goal_days", "archived"]`, stranger.Get(s.hobby).At("@keys").Raw)
	assert.JSONEq(t, `[2, 17, 2, 1]`, s.program.Get(s.hobby+"/stats").At(`[all.days,all.minutes,streak.length,activities.#]`).Raw)
	assert.JSONEq(t, `[1, 10, 1, 0]`, stranger.Get(s.hobby+"/stats").At(`[all.days,all.minutes,streak.length,activities.#]`).Raw)
}
