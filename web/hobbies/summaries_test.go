package hobbies_test

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// dueHobbies gives someone hobbies that are due a summary, and returns their paths.
func dueHobbies(site *webtest.Site, person *webtest.Client, n int) (paths []string) {
	for i := range n {
		id := site.Hobby(person.Viewer, fmt.Sprint("Hobby ", i), hobby.Public)
		site.Practise(person, id, 1, 2, 3, 4, 5)
		paths = append(paths, ui.HobbyPath(id))
	}
	return paths
}

type otherJob struct{}

func (otherJob) Kind() string { return "other" }

func TestSummariesThatHangHoldUpNoPageAndNoOtherJob(t *testing.T) {
	t.Parallel()
	model, gate := llmtest.New(t), llmtest.NewGate()
	model.Always(gate.Then(llmtest.Helpful))
	site := webtest.New(t, withModel(model), func(c *config.Config) { c.AIConcurrency = 6 })
	jobs.Handle(site.Jobs, func(context.Context, otherJob) error { return nil })
	site.RunInBackground()
	mina := site.Member("mina")
	paths := dueHobbies(site, mina, 6)

	assert.Len(t, mina.Get("/").Marks("data-pending"), 6)
	for _, path := range paths {
		<-gate.Arrived
		assert.True(t, mina.Get(path).Has("[data-pending]"))
		assert.True(t, mina.HTMX().Get(path+"/summary").Has("[data-pending]"))
		assert.True(t, mina.Get(path+"/summary?page=1").Has("main [data-pending]"))
	}
	require.NoError(t, site.DB.InTx(t.Context(), func(tx *postgres.Tx) error { return site.Jobs.Enqueue(t.Context(), tx, otherJob{}) }))
	site.AwaitJobs("other")
	unfinished := mina.Get(paths[0] + "/summary").OK()
	assert.Empty(t, unfinished.Body)
	assert.NotEmpty(t, unfinished.Header.Get("Retry-After"))

	gate.Open()
	site.AwaitJobs("summary")
	page := mina.Get("/")
	assert.Len(t, page.Marks("data-summary"), 6, "without JavaScript, the next load has them")
	assert.False(t, page.Has("[data-pending]"))
	assert.True(t, mina.Get(paths[0]).Has("[data-summary]"))
	assert.False(t, site.Member("joon").Get(paths[0]).OK().Has(".summary"))
	assert.Len(t, model.Calls(), 6)
}

func TestAProgramGetsTheSummaryOfAPromptModel(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, withModel(llmtest.New(t)))
	site.RunInBackground()
	mina := site.Member("mina")
	path := dueHobbies(site, mina, 1)[0] + "/summary"

	answer := mina.Get(path).OK()
	for answer.Header.Get("Retry-After") != "" { // on a very busy machine
		answer = mina.Get(path).OK()
	}
	assert.Equal(t, "Summary 1.", answer.Text("[data-summary]"))
}

func TestAStreamIsToldWhenAnotherInstanceHasEndedASummary(t *testing.T) {
	t.Parallel()
	for summaries, reply := range []llmtest.Reply{llmtest.Status(http.StatusInternalServerError), llmtest.Helpful} {
		model := llmtest.New(t)
		model.Always(reply)
		site := webtest.New(t, withModel(model))
		mina := site.Member("mina")
		dueHobbies(site, mina, 1)
		lines := bufio.NewScanner(mina.Listen())
		awaitNudge := func() {
			for lines.Scan() && lines.Text() != "event: summary" { //nolint:revive // The condition does the work.
			}
			require.Equal(t, "event: summary", lines.Text())
		}
		go site.Notifications.Run(t.Context())
		awaitNudge() // for what may have been missed before the subscription began

		assert.True(t, mina.Get("/").Has("[data-pending]"))
		apptest.On(t, site.Env, withModel(model)).RunInBackground()
		awaitNudge()
		for range 3 {
			page := mina.Get("/")
			assert.Len(t, page.Marks("data-summary"), summaries)
			assert.False(t, page.Has("[data-pending]"))
		}
		site.AwaitJobs("summary")
		assert.Len(t, model.Calls(), 1)
	}
}

func TestRequestsForIdeasLeaveABrowserItsConnectionsAndThePersonTheirWrites(t *testing.T) {
	t.Parallel()
	model, gate := llmtest.New(t), llmtest.NewGate()
	model.Always(gate.Then(llmtest.Helpful))
	site := webtest.New(t, withModel(model), func(c *config.Config) { c.RateLimits = "on" })
	mina := site.Member("mina")
	var asking sync.WaitGroup
	var path string
	for i := range 11 {
		path = ui.HobbyPath(site.Hobby(mina.Viewer, fmt.Sprint("Hobby ", i), hobby.Private))
		client, ideas := mina, path+"/suggestions"
		if i < 3 {
			client = mina.HTMX()
		}
		asking.Go(func() { assert.Less(t, client.Post(ideas).Status, http.StatusBadRequest) })
	}
	require.Eventually(t, func() bool {
		return site.Redis.State.ZCard(t.Context(), site.Redis.Key(rediskey.ModelQueue, "model", "order")).Val() == 11
	}, time.Minute, 10*time.Millisecond)

	assert.Contains(t, mina.HTMX().Post(path+"/suggestions").Is(http.StatusTooManyRequests).Body, "still thinking")
	page := mina.With("Upgrade-Insecure-Requests", "1").Post(path + "/suggestions").Is(http.StatusTooManyRequests)
	assert.Contains(t, page.Text("main"), "still thinking")
	mina.Put(path + "/days/" + site.Today(mina.Viewer).String()).Location()
	gate.Open()
	asking.Wait()
}

func TestABuiltInSummaryComesWithThePage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	for name, fields := range map[string][]string{
		"Assumed": nil, "Calm": {"sticker", "calm"}, "Tough": {"sticker", "tough"}, "Scales": {"activity", "Scales"}, "Far": {"amount", "2.5", "minutes", "10"},
	} {
		id := mina.Post("/hobbies", "name", name, "unit", "km").ID()
		for _, ago := range []day.Date{1, 2, 4, 5, 6, 7} {
			mina.Put(ui.DayPath(id, site.Today(mina.Viewer)-ago), fields...).Location()
		}
		want, place := mina.HTMX().Get(ui.SummaryPath(id)).Text("[data-summary]"), fmt.Sprintf("#summary-%d [data-summary]", id)
		require.Contains(t, want, "5 of the last seven days")
		assert.Equal(t, want, mina.Get("/").Text(place))
		assert.Equal(t, want, mina.Get(ui.HobbyPath(id)).Text(place))
	}
}
