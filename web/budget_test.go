package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/views"
	"pastime/web/webtest"
)

// These are the counts of a lone request. Concurrent ones share their round trips to Redis.
func TestTheMainPagesKeepToTheirQueriesAndRoundTrips(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina, joon := site.Member("mina"), site.Member("joon")
	guitar, id := shares(site, joon, "Scales")
	others := practises(site, joon, guitar, 1, 2, 3)
	shares(site, mina, "")
	site.React(id, mina.Viewer)
	site.Comment(mina.Viewer, id, 0, "Well done")
	site.Settle()

	type cost struct{ queries, roundTrips int }
	costOf := func(request func()) cost {
		work := site.Env.Watch(request)
		return cost{len(work.Queries), work.RoundTrips}
	}
	for path, want := range map[string]cost{
		"/today": {0, 3}, "/feed": {0, 7}, "/": {2, 4}, views.RecordPath(id): {3, 7}, "/search?q=scales": {2, 7},
	} {
		mina.Get(path).OK()
		mina.Get(path).OK()
		assert.Equal(t, want, costOf(func() { mina.Get(path).OK() }), path)
	}
	assert.Equal(t, cost{1, 6}, costOf(func() { mina.Put(views.RecordPath(others[0]) + "/reaction").Location() }))
}
