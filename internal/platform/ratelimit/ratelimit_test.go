package ratelimit_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Limits run on Redis's clock, so the period is one that no test outlasts.
var once = ratelimit.Rule{Name: "once", Count: 1, Per: time.Hour}

func TestInstancesTogetherAllowExactlyTheCount(t *testing.T) {
	t.Parallel()
	env, rule := testenv.New(t), ratelimit.Rule{Name: "five", Count: 5, Per: time.Hour}
	var allowed atomic.Int32
	testenv.Together(t, 12, func(int) error {
		err := ratelimit.New(env.Redis, true).Allow(t.Context(), rule, "mina")
		if err == nil {
			allowed.Add(1)
		} else if fault.Is(err, fault.TooMany) {
			return nil
		}
		return err
	})
	require.EqualValues(t, 5, allowed.Load())
	env.RequireKeysAsListed(t)
	require.NotContains(t, env.Keys(t)[0], "mina")
}

func TestARefusalSaysHowLongToWaitAndForgivingEndsIt(t *testing.T) {
	t.Parallel()
	limiter := ratelimit.New(testenv.New(t).Redis, true)
	require.NoError(t, limiter.Allow(t.Context(), once, "mina"))
	var refusal *fault.Error
	require.ErrorAs(t, limiter.Allow(t.Context(), once, "mina"), &refusal)
	require.Positive(t, refusal.Limit)
	require.Equal(t, time.Duration(refusal.Limit)*time.Second, refusal.RetryAfter)

	require.NoError(t, limiter.Forgive(t.Context(), once, "mina"))
	require.NoError(t, limiter.Allow(t.Context(), once, "mina"))
}

func TestEachSubjectAndRuleIsCountedApart(t *testing.T) {
	t.Parallel()
	limiter, other := ratelimit.New(testenv.New(t).Redis, true), once
	other.Name = "other"
	for _, rule := range []ratelimit.Rule{once, other} {
		for _, subject := range []string{"mina", "ben"} {
			require.NoError(t, limiter.Allow(t.Context(), rule, subject))
		}
	}
}

func TestWithoutRedisOnlyALimiterThatIsOffAllows(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	require.NoError(t, env.Redis.Close())
	require.NoError(t, ratelimit.New(env.Redis, false).Allow(t.Context(), once, "mina"))
	require.ErrorContains(t, ratelimit.New(env.Redis, true).Allow(t.Context(), once, "mina"), "check rate limit")
}
