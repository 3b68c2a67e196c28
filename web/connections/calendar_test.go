package connections_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/views/ui"
	"pastime/web/webtest"
)

type event struct{ UID, Summary, Description, Days string }

// eventsOf reads a feed with ical.js. The second of an event's Days is the first after it.
func eventsOf(t *testing.T, feed *webtest.Response) (events []event) {
	t.Helper()
	parse := exec.CommandContext(t.Context(), "node", "testdata/events.mjs")
	parse.Stdin, parse.Stderr = strings.NewReader(feed.OK().Body), t.Output()
	parsed, err := parse.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(parsed, &events))
	return events
}

func linesOf(events []event) (lines []string) {
	for _, e := range events {
		lines = append(lines, e.Days+" "+e.Summary)
	}
	return lines
}

func TestTheFeedHasTheDaysRecordedTheDaysDueAndTheChallenges(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, jun := site.Member("mina"), site.Member("jun")
	running := mina.Post("/hobbies", "name", "Running", "weekdays", "wed", "unit", "km").Location()
	mina.Put(running+"/days/2026-03-11", "amount", "5.2", "minutes", "31", "note", "Hush", "activity", "Hush").Location()
	mina.Post(running+"/pauses", "first", "2026-03-24", "last", "2026-04-02").Location()
	pottery := mina.Post("/hobbies", "name", "Pottery", "per_month", "3").Location()
	mina.Put(pottery + "/days/2026-03-02").Location()
	mina.Post(pottery+"/pauses", "first", "2026-03-20", "last", "2026-03-21").Location()
	mina.Put(mina.Post("/hobbies", "name", "Archived").Location() + "/archive").Location()
	club := ui.ClubPath(site.Club(jun.Viewer, "Sketchers", mina.Viewer))
	jun.Post(club+"/challenges", "name", "March", "first", "2026-03-11", "last", "2026-03-31", "prompts", "Hush\nHush").Location()
	mina.Delete(jun.Post(club+"/challenges", "name", "Sat out", "first", "2026-03-11", "last", "2026-03-31").Location() + "/part").Location()
	site.Share(jun, "Hush")
	address := mina.Put(ui.CalendarPath).Follow().Mark("data-calendar")

	feed := site.Visitor().Get(address)

	events := eventsOf(t, feed)
	assert.Equal(t, []string{
		"2026-03-02 2026-03-03 ✓ Pottery", "2026-03-11 2026-03-12 ✓ Running",
		"2026-03-18 2026-03-19 To do: Running", "2026-04-08 2026-04-09 To do: Running",
		"2026-03-11 2026-04-01 Pottery: 2 to go this month", "2026-04-01 2026-05-01 Pottery: 3 to go this month",
		"2026-03-11 2026-04-01 March (Sketchers)",
	}, linesOf(events))
	assert.Equal(t, "5.2 km · 31 min\n"+site.Config.URL+"/records/1", events[1].Description)
	assert.Equal(t, "text/calendar; charset=utf-8", feed.Header.Get("Content-Type"))
	assert.NotContains(t, feed.Body, "Hush")

	mina.Put(pottery + "/days/2026-03-11").Location()
	mina.Delete(club + "/members/mina").Location()
	later := eventsOf(t, site.Visitor().Get(address))
	assert.Equal(t, []string{"2026-03-12 2026-04-01 Pottery: 1 to go this month", "2026-04-01 2026-05-01 Pottery: 3 to go this month"}, linesOf(later[5:]))
	assert.Equal(t, events[4].UID, later[5].UID, "an app moves the event, and adds no other")
}

func TestNamesStayTextInTheFeed(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, korean := site.Member("mina"), strings.Repeat("가나다라마바사😀", 7)
	mina.Post("/settings", "language", "ko").Location()
	names := map[string]string{
		`Salt, pepper; and \n: "more"`: `Salt, pepper; and \n: "more"`, korean: korean,
		"One\r\nEND:VEVENT\nBEGIN:VEVENT\x01": "One  END:VEVENT BEGIN:VEVENT ",
	}
	var wanted []string
	for stored, shown := range names {
		id := site.Hobby(mina.Viewer, "Any", "private")
		site.Record(mina.Viewer, id, site.Today(mina.Viewer), "")
		site.Env.Exec(t, `UPDATE hobbies SET name = $2, name_key = $2, archived = true WHERE id = $1`, id, stored)
		wanted = append(wanted, "2026-03-11 2026-03-12 ✓ "+shown)
	}

	feed := site.Visitor().Get(mina.Put(ui.CalendarPath).Follow().Mark("data-calendar"))

	assert.Equal(t, wanted, linesOf(eventsOf(t, feed)))
	for line := range strings.SplitSeq(strings.TrimSuffix(feed.Body, "\r\n"), "\r\n") {
		assert.True(t, len(line) <= 75 && utf8.ValidString(line) && !strings.ContainsAny(line, "\r\n\x01"), line)
	}
}

func TestTheFeedsAddressIsReplacedTurnedOffAndStopsWithASuspension(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	assert.Empty(t, mina.Get(ui.CalendarPath).OK().Marks("data-calendar"))
	first := mina.Put(ui.CalendarPath).Follow().Mark("data-calendar")
	assert.Equal(t, first, mina.Put(ui.CalendarPath).Follow().Mark("data-calendar"), "a stale page breaks no subscription")

	second := mina.Post(ui.CalendarPath).Follow().Mark("data-calendar")
	site.Visitor().Get(first).Is(404)
	site.Visitor().Get(second).OK()

	site.Env.Exec(t, `UPDATE accounts SET status = 'suspended'`)
	site.Visitor().Get(second).Is(404)
	site.Env.Exec(t, `UPDATE accounts SET status = 'active'`)
	mina.Delete(ui.CalendarPath).Location()
	site.Visitor().Get(second).Is(404)
	assert.Empty(t, mina.Post(ui.CalendarPath).Follow().Marks("data-calendar"), "a stale page does not turn it on again")
}
