package admin_test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/jobs"
)

func TestKeywordsAreShownLiveAndCanBeDenied(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, name := range []string{"joon", "haru", "ana"} {
		s.Member(name).Post("/searches", "q", "ridge").Follow()
	}
	page := s.admin.Get("/admin/keywords")
	assert.Equal(t, []string{"ridge"}, page.Marks("data-keyword"))
	assert.Empty(t, page.Marks("data-popular"))
	assert.Contains(t, page.Text("dl"), "(2 of 3)")
	require.NoError(t, s.Jobs.Run(t.Context(), "keywords"))
	assert.Equal(t, []string{"ridge"}, s.admin.Get("/admin/keywords").Marks("data-popular"))

	s.admin.Put("/admin/keywords/denied", "keyword", " ").Is(http.StatusUnprocessableEntity)
	s.admin.Put("/admin/keywords/denied", "keyword", "RID").Location()
	page = s.admin.Put("/admin/keywords/denied", "keyword", "rid").Follow()
	assert.Equal(t, []string{"rid"}, page.Marks("data-denied"))
	assert.Empty(t, page.Marks("data-popular"))
	assert.Equal(t, []string{"ridge"}, s.admin.Delete("/admin/keywords/denied", "keyword", "rid").Follow().Marks("data-popular"))
	assert.Equal(t, []string{"allow", "deny"}, s.logged())

	s.Env.Clock.Add(aDay)
	assert.Empty(t, s.again().Get("/admin/keywords").Marks("data-keyword"))
	assert.Equal(t, []string{"ridge"}, s.again().Get("/admin/keywords?day=2026-03-11").Marks("data-keyword"))
}

func TestTheMostViewedAreListedByDayWeekAndMonth(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.admin.Get("/records/1").OK()
	require.NoError(t, s.Jobs.Run(t.Context(), "views"))
	s.Env.Clock.Add(aDay)
	for query, want := range map[string][]int64{"": nil, "day=2026-03-11": {s.record}, "period=week": {s.record}, "period=month&day=2026-02-11": nil} {
		assert.Equal(t, want, s.again().Get("/admin/views?"+query).OK().IDs("data-viewed"), query)
	}
}

func TestAJobCanBeRunNowAndItsFailureIsShown(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Jobs.Schedule(jobs.Scheduled{Name: "broken", Schedule: jobs.Every(time.Hour), Run: func(context.Context) error { return errors.New("out of glue") }})
	require.Error(t, s.Jobs.Run(t.Context(), "broken"))
	s.Env.Exec(t, `
		INSERT INTO river_job (kind, args, max_attempts, state, finalized_at, errors)
		VALUES ('mail', '{}', 1, 'discarded', now(), ARRAY['{"error": "no stamp"}'::jsonb])`)
	page := s.admin.Get("/admin/jobs").OK()
	assert.Equal(t, "failed", page.Attr(`[data-job="broken"]`, "data-result"))
	assert.Contains(t, page.Text(`[data-failure="broken"]`), "out of glue")
	assert.Contains(t, page.Text(`[data-failure="mail"]`), "no stamp")

	s.admin.Post("/admin/jobs/nothing/runs").Is(http.StatusNotFound)
	s.admin.Post("/admin/jobs/views/runs").Location()
	assert.Equal(t, "running", s.admin.Post("/admin/jobs/views/runs").Follow().Attr(`[data-job="views"]`, "data-result"))
	s.RunInBackground()
	s.AwaitJobs("requested")
	assert.Equal(t, "ok", s.admin.Get("/admin/jobs").Attr(`[data-job="views"]`, "data-result"))
	assert.Equal(t, []string{"run"}, s.logged())
}

func TestTheRedisPageShowsTheDoctorsFindingsAndTheKeyFamilies(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	page := s.admin.Get("/admin/redis").OK()
	assert.NotEmpty(t, page.Marks("data-finding"))
	assert.Subset(t, page.Marks("data-family"), []string{"session", "ranking"})
}
