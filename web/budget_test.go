package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/hobby"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// These are the counts of a lone request. Concurrent ones share their round trips.
func TestTheMainPagesKeepToTheirQueriesAndRoundTrips(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	guitar, id := site.Share(joon, "Scales")
	others := site.Practise(joon, guitar, 1, 2, 3)
	site.Share(mina, "")
	site.React(id, mina.Viewer)
	site.Comment(mina.Viewer, id, 0, "Well done")
	site.Settle()

	type cost struct{ queries, roundTrips int }
	costOf := func(request func()) cost {
		work := site.Env.Watch(request)
		return cost{len(work.Queries), work.RoundTrips}
	}
	for path, want := range map[string]cost{
		"/today": {0, 2}, "/feed": {0, 3}, "/": {1, 2}, "/timers": {0, 2}, ui.RecordPath(id): {2, 4}, "/search?q=scales": {2, 4},
	} {
		mina.Get(path).OK()
		mina.Get(path).OK()
		assert.Equal(t, want, costOf(func() { mina.Get(path).OK() }), path)
	}
	assert.Equal(t, cost{1, 6}, costOf(func() { mina.Put(ui.RecordPath(others[0]) + "/reaction").Location() }))
}

// The badge is asked for before the viewer, and so their day, is known.
func TestTheBadgeFollowsAZoneThatWasChangedThroughAnotherInstance(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	elsewhere := webtest.Serve(t, apptest.On(t, site.Env)).As(mina.Viewer)
	elsewhere.Post("/settings", "timezone", "Pacific/Pago_Pago").Location()
	west, err := site.Accounts.Viewer(t.Context(), mina.ID)
	require.NoError(t, err)
	site.Record(west, site.Hobby(west, "Guitar", hobby.Private), site.Today(west), "")
	assert.Equal(t, "1/1", mina.Get("/today").Mark("data-today"))

	elsewhere.Post("/settings", "timezone", "Pacific/Kiritimati").Location()
	assert.Equal(t, "0/1", mina.Get("/today").Mark("data-today"))
}
