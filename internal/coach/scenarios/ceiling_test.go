package scenarios

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm"
	"pastime/internal/platform/llm/llmtest"
)

func TestTheAccountCeilingCountsRefundedCallsAndSummaries(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.use(s.model.Config(), coach.Limits{PerHobby: 3, PerAccount: 3, PerSite: 100})
	s.recordDays(5)
	s.model.Next(llmtest.Status(500))
	require.Error(t, s.ask())
	s.suggest()
	require.False(t, s.summary().None())

	s.Env.EmptyRedis(t)
	require.Equal(t, 12*time.Hour, requireFault(t, s.ask(), fault.TooMany, "coach.account_ceiling").RetryAfter)
	require.True(t, s.summary().None())
	require.Equal(t, 3, s.calls())
	require.Equal(t, 2, s.today().Left, "a refused request costs nothing")

	s.Env.Clock.Set(midnight)
	s.suggest()
	require.False(t, s.summary().None())
	usage, err := s.coach.Usage(t.Context(), 3)
	require.NoError(t, err)
	today := s.Today(s.mina)
	require.Equal(t, []coach.Usage{{Day: today, Calls: 2}, {Day: today - 1, Calls: 3, Failures: 1}, {Day: today - 2}}, usage)
}

func TestNeitherANewHobbyNorANewTimeZoneLiftsTheAccountCeiling(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.use(s.model.Config(), coach.Limits{PerHobby: 3, PerAccount: 1, PerSite: 100})
	s.suggest()
	s.Env.Exec(t, `DELETE FROM hobbies WHERE id = $1`, s.piano)
	s.piano = s.Hobby(s.mina, "Chess", hobby.Private)
	s.mina.Timezone = "Pacific/Kiritimati"
	_ = requireFault(t, s.ask(), fault.TooMany, "coach.account_ceiling")

	s.mina = s.Person("joon")
	s.piano = s.Hobby(s.mina, "Piano", hobby.Private)
	s.suggest()
}

func TestTheSiteCeilingHoldsWhenEveryoneAsksAtOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.use(s.model.Config(), coach.Limits{PerHobby: 3, PerAccount: 30, PerSite: 4})
	people, hobbies := make([]account.Viewer, 12), make([]int64, 12)
	for i := range people {
		people[i] = s.Person(fmt.Sprint("person", i))
		hobbies[i] = s.Hobby(people[i], "Chess", hobby.Private)
	}
	require.Equal(t, 4, granted(t, len(people), func(i int) error {
		_, err := s.coach.Suggest(t.Context(), people[i], hobbies[i], "")
		return err
	}))

	_ = requireFault(t, s.ask(), fault.TooMany, "coach.site_ceiling")
	require.Equal(t, 4, s.calls())
	require.Equal(t, 4, s.Env.Count(t, `SELECT sum(calls) FROM coach_account_calls`), "a refusal counts against no account")
}

func TestBuiltInIdeasHaveTheQuotaButNoCeiling(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.use(llm.Config{}, coach.Limits{PerHobby: 3})
	s.requireLeft(3)
}

func TestACallThatNeverReachesTheModelCountsAgainstNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()
	config, limits := s.model.Config(), coach.Limits{PerHobby: 3, PerAccount: 3, PerSite: 3}
	config.URL = gone.URL
	s.use(config, limits)
	for range 4 {
		_ = requireFault(t, s.ask(), fault.Unavailable, "coach.model_down")
	}
	require.Equal(t, coach.Summary{}, s.summary(), "it backs off all the same")
	s.requireCounted(0, 0)

	s.use(s.model.Config(), limits)
	s.requireLeft(3)
}
