package scenarios

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/llm/llmtest"
)

func (s *scene) coachKeys() []string {
	return slices.DeleteFunc(s.Env.Keys(s.t), func(key string) bool { return s.Redis.FamilyOf(key).Owner != "coach" })
}

func TestTheCoachsKeysExpireAndCanBeForgotten(t *testing.T) {
	t.Parallel()
	for _, reply := range []llmtest.Reply{llmtest.Helpful, llmtest.Status(500)} {
		s := newScene(t)
		s.recordDays(5)
		s.suggest()
		s.model.Next(reply)
		s.summary()
		require.Len(t, s.coachKeys(), 2)
		for _, key := range s.coachKeys() {
			family, ttl := s.Redis.FamilyOf(key), s.Redis.State.TTL(t.Context(), key).Val()
			require.Equal(t, family.Type, s.Redis.State.Type(t.Context(), key).Val())
			require.Positive(t, ttl, key)
			require.LessOrEqual(t, ttl, family.Lifetime, key)
		}
		require.NoError(t, s.coach.Erase(t.Context(), s.mina.ID))
		require.Empty(t, s.coachKeys())
	}
}

func TestPruningKeepsEachRowForAsLongAsItIsRead(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.suggest()
	start := s.Now()
	for _, c := range []struct{ days, counts, ideas, usage int }{{7, 2, 3, 1}, {8, 0, 3, 1}, {181, 0, 0, 1}, {401, 0, 0, 0}} {
		s.Env.Clock.Set(start.Add(time.Duration(c.days) * 24 * time.Hour))
		require.NoError(t, s.coach.Prune(t.Context()))
		require.Equal(t, c.counts, s.Env.Count(t, `SELECT (SELECT count(*) FROM coach_requests) + count(*) FROM coach_account_calls`))
		require.Equal(t, c.ideas, s.Env.Count(t, `SELECT count(*) FROM coach_ideas`))
		require.Equal(t, c.usage, s.Env.Count(t, `SELECT count(*) FROM coach_site_calls`))
	}
}
