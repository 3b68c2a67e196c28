package admin_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/web/webtest"
)

const aDay = 24 * time.Hour

func TestAWrongScoreIsFlaggedWhereverItHides(t *testing.T) {
	t.Parallel()
	for name, corrupt := range map[string]func(*scene){
		"raised": func(s *scene) {
			s.Redis.Cache.ZAdd(s.t.Context(), s.rankingKey(), redis.Z{Score: 9, Member: member(s.record)})
		},
		"removed": func(s *scene) { s.Redis.Cache.ZRem(s.t.Context(), s.rankingKey(), member(s.record)) },
		"a stray": func(s *scene) {
			s.Redis.Cache.ZAdd(s.t.Context(), s.rankingKey(), redis.Z{Score: 9, Member: member(77)})
		},
		"stored": func(s *scene) { s.Env.Exec(s.t, `UPDATE ranking_scores SET score = 4`) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			s.React(s.record, s.admin.Viewer)
			s.Settle()
			require.Equal(t, "in_step", s.admin.Get("/admin/ranking").Mark("data-ranking"))
			corrupt(s)
			page := s.admin.Get("/admin/ranking")
			assert.Equal(t, "differs", page.Mark("data-ranking"))
			assert.Equal(t, 1, page.Find(`[data-differs="true"]`).Length())

			require.NoError(t, s.Jobs.Run(t.Context(), "ranking-audit"))
			page = s.admin.Get("/admin/ranking")
			assert.Equal(t, "in_step", page.Mark("data-ranking"))
			assert.Contains(t, page.Text("[data-audit] li"), "in the recount")
		})
	}
}

func TestAChangeOnItsWayIsNotFlagged(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.admin.Viewer)
	s.Settle()
	s.React(s.record, s.Person("joon"))
	page := s.admin.Get("/admin/ranking")
	assert.Equal(t, "in_step", page.Mark("data-ranking"))
	assert.Equal(t, "Updating", page.Text("[data-ranked] .tag"))
}

func TestTheRankingPageSaysWhenReadersAreOnTheFallback(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.admin.Viewer)
	s.Settle()
	s.Env.Clock.Add(time.Minute)
	assert.Equal(t, "behind", s.admin.Get("/admin/ranking").Mark("data-ranking"))

	admin := webtest.Serve(t, apptest.On(t, s.Env.WithCacheDown(t))).As(s.admin.Viewer)
	page := admin.Get("/admin/ranking").OK()
	assert.Equal(t, "down", page.Mark("data-ranking"))
	assert.Equal(t, []int64{s.record}, page.IDs("data-ranked"))
	assert.Contains(t, admin.Get("/admin/redis").OK().Marks("data-finding"), "failure")
	admin.Get("/admin/keywords").OK()
}

func TestVerifyReportsAndRebuildRepairs(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.admin.Viewer)
	s.Settle()
	require.NoError(t, s.Jobs.Run(t.Context(), "ranking-audit")) // Otherwise it would run at start, and repair this.
	s.Redis.Cache.ZIncrBy(t.Context(), s.rankingKey(), 5, member(s.record))
	s.admin.Post("/admin/ranking/verify").Location()
	assert.Equal(t, "queued", s.admin.Post("/admin/ranking/verify").Follow().Mark("data-check"))
	assert.Equal(t, "queued", s.admin.HTMX().Get("/admin/ranking/check").Mark("data-check"))

	s.RunInBackground()
	s.AwaitJobs("ranking-check")
	assert.Equal(t, "/admin/ranking", s.admin.HTMX().Get("/admin/ranking/check").Header.Get("HX-Redirect"))
	s.Redis.Cache.ZAdd(t.Context(), s.rankingKey(), redis.Z{Score: 6, Member: member(s.record)})
	s.admin.Post("/admin/ranking/verify").Location()
	s.AwaitJobs("ranking-check")
	assert.Contains(t, s.admin.Get("/admin/ranking").Text("[data-check]"), "Record 1: 6 in Redis, 1 in the recount")

	s.admin.Post("/admin/ranking/rebuild").Location()
	s.AwaitJobs("ranking-check")
	assert.Equal(t, "in_step", s.admin.Get("/admin/ranking").Mark("data-ranking"))
	assert.Equal(t, []string{"rebuild", "verify", "verify"}, s.logged())
}

func TestTheRankingIsPagedByNumber(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	hobbyID, want := s.Hobby(s.author.Viewer, "Piano", hobby.Public), []int64{}
	for n := range day.Date(30) {
		id := s.Record(s.author.Viewer, hobbyID, s.Today(s.author.Viewer)-n, fmt.Sprint(n))
		s.React(id, s.admin.Viewer)
		want = append([]int64{id}, want...)
	}
	s.Settle()
	assert.Equal(t, want, s.admin.Get("/admin/ranking").AllIDs("data-ranked"))
	assert.Equal(t, want[25:], s.admin.Get("/admin/ranking?page=9").IDs("data-ranked"))
}

func TestAPastNightIsShownWithTheMovementSince(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	newer := s.share(s.author.Viewer, "Piano", hobby.Public, "scales")
	s.React(s.record, s.admin.Viewer)
	s.React(newer, s.admin.Viewer)
	require.NoError(t, s.Jobs.Run(t.Context(), "ranking-audit"))
	s.Env.Clock.Add(aDay)
	s.React(s.record, s.Person("joon"))
	require.NoError(t, s.Jobs.Run(t.Context(), "ranking-audit"))

	page := s.again().Get("/admin/ranking?day=2026-03-11").OK()
	assert.Equal(t, []int64{newer, s.record}, page.IDs("data-ranked"))
	assert.Equal(t, "Down 1Up 1", page.Text("[data-movement]"))
	assert.Empty(t, s.again().Get("/admin/ranking?day=2026-03-10").OK().IDs("data-ranked"))
}

func TestAScoreIsExplained(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	early, late, banned := s.Person("early"), s.Person("late"), s.Person("banned")
	s.React(s.record, early)
	s.Env.Clock.Add(8 * aDay)
	s.React(s.record, late)
	s.Env.Clock.Add(25 * aDay)
	s.React(s.record, banned, s.Person("fresh"))
	s.SetStatus(banned, "suspended")
	tied := s.share(s.author.Viewer, "Piano", hobby.Public, "scales")
	s.React(tied, early, late)
	s.Settle()

	page := s.again().Get("/admin/ranking/1").OK()
	for mark, want := range map[string]string{"data-place": "2", "data-score": "2", "data-next-week": "1", "data-newcomers": "1"} {
		assert.Equal(t, want, page.Mark(mark), mark)
	}
	assert.Equal(t, []string{"counting", "suspended", "counting", "expired"}, page.Marks("data-verdict"))
	assert.Equal(t, []int64{tied}, page.IDs("data-neighbour"))
	assert.Contains(t, page.Text("[data-neighbour]"), "same score, and is newer")
	assert.Contains(t, page.Find("[data-expiry]").First().Text(), "18")
	assert.Equal(t, []string{"expired"}, s.again().Get("/admin/ranking/1?show=expired").Marks("data-verdict"))
}

func TestAnExcludedRecordLeavesTheRankingAndComesBackWhole(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	assert.Equal(t, "no_reactions", s.admin.Get("/admin/ranking/1").Mark("data-unranked"))
	s.React(s.record, s.admin.Viewer)
	require.Equal(t, []int64{s.record}, s.ranked())

	s.admin.Put("/admin/ranking/1/exclusion").Location()
	assert.Equal(t, "excluded", s.admin.Put("/admin/ranking/1/exclusion").Follow().Mark("data-unranked"))
	s.React(s.record, s.Person("joon"))
	assert.Empty(t, s.ranked())
	report, err := s.Ranking.Verify(t.Context())
	require.NoError(t, err)
	assert.True(t, report.InStep())

	s.admin.Delete("/admin/ranking/1/exclusion").Location()
	assert.Equal(t, []int64{s.record}, s.ranked())
	assert.InDelta(t, 2, s.Redis.Cache.ZScore(t.Context(), s.rankingKey(), member(s.record)).Val(), 0)
	assert.Equal(t, []string{"include", "exclude"}, s.logged())
}
