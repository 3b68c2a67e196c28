package scenarios

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
)

var midnight = testenv.Start.Add(12 * time.Hour)

func TestTwentyRequestsAtOnceGetExactlyThree(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.Equal(t, 3, granted(t, 20, func(int) error { return s.ask() }))
	require.Equal(t, 3, s.calls())
	require.Len(t, s.today().Ideas, 9)
	s.requireLeft(0)
}

func TestTwentyRequestsGetThreeWhileRedisKeepsForgetting(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	key := s.Redis.Key(rediskey.Quota, rediskey.ID(s.mina.ID), rediskey.ID(s.piano), s.Today(s.mina).String())
	require.Equal(t, 3, granted(t, 20, func(int) error {
		if err := s.Redis.State.Unlink(t.Context(), key).Err(); err != nil {
			return err
		}
		return s.ask()
	}))
	require.Equal(t, 3, s.calls())
}

func TestEachHobbyHasItsOwnQuota(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	chess, theirs := s.Hobby(s.mina, "Chess", hobby.Private), s.Hobby(s.Person("joon"), "Go", hobby.Public)
	s.requireLeft(3)

	left, err := s.coach.Left(t.Context(), s.mina, []int64{s.piano, chess, theirs})
	require.NoError(t, err)
	require.Equal(t, map[int64]int{s.piano: 0, chess: 3}, left)
	s.piano = chess
	s.requireLeft(3)
}

func TestAChangedQuotaCountsWhatWasAlreadySpent(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.suggest()
	s.suggest()
	for _, c := range []struct{ quota, left int }{{0, 0}, {1, 0}, {5, 3}} {
		s.use(s.model.Config(), coach.Limits{PerHobby: c.quota, PerAccount: 30, PerSite: 30})
		s.requireLeft(c.left)
	}
}

func TestTheQuotaHoldsInTheLastSecondOfTheDay(t *testing.T) {
	t.Parallel()
	for _, left := range []time.Duration{time.Second, time.Nanosecond} {
		s := newScene(t)
		s.Env.Clock.Set(midnight.Add(-left))
		require.Equal(t, 3, granted(t, 20, func(int) error { return s.ask() }))

		key := s.Redis.Key(rediskey.Quota, rediskey.ID(s.mina.ID), rediskey.ID(s.piano), s.Today(s.mina).String())
		require.EqualValues(t, 3, s.Redis.State.ZCard(t.Context(), key).Val(), "Redis holds, and not only the rows")
		require.Positive(t, s.Redis.State.TTL(t.Context(), key).Val())
		require.Equal(t, left, requireFault(t, s.ask(), fault.TooMany, "coach.quota_spent").RetryAfter)

		s.Env.Clock.Set(midnight)
		require.Empty(t, s.today().Ideas)
		s.requireLeft(3)
	}
}

func TestTheQuotaTurnsWithThePersonsOwnDay(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.mina = s.PersonIn("owl", "Asia/Seoul", 4)
	s.piano = s.Hobby(s.mina, "Piano", hobby.Private)
	fourInSeoul := testenv.Start.Add(7 * time.Hour)
	s.requireLeft(3)

	s.Env.Clock.Set(fourInSeoul.Add(-time.Second))
	s.requireLeft(0)
	s.Env.Clock.Set(fourInSeoul)
	s.requireLeft(3)
	s.Env.Clock.Set(midnight)
	s.requireLeft(0)
}

func TestACallAcrossMidnightIsChargedToTheOldDayAndShownOnTheNew(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Env.Clock.Set(midnight.Add(-time.Second))
	finish := s.during(llmtest.Helpful, s.ask)
	s.Env.Clock.Set(midnight)
	require.NoError(t, finish())

	require.Len(t, s.today().Ideas, 3)
	s.requireLeft(3)
	s.Env.Clock.Set(midnight.Add(-time.Second))
	s.requireLeft(2)
}

func TestAFailureAfterMidnightIsRefundedOnceToTheDayItWasTakenFrom(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	s.Env.Clock.Set(midnight.Add(-time.Second))
	s.suggest()
	finish := s.during(llmtest.Status(500), s.ask)
	require.Equal(t, 1, s.today().Left, "a request under way holds its slot")
	s.Env.Clock.Set(midnight)
	s.suggest()
	_ = requireFault(t, finish(), fault.Unavailable, "coach.model_down")

	s.requireLeft(2)
	s.Env.Clock.Set(midnight.Add(-time.Second))
	s.requireLeft(2)
}

// A call that stays at the gate is, to everyone else, a process that died.
func TestADeadReservationExpiresAndItsLateEndChangesNothing(t *testing.T) {
	t.Parallel()
	for name, late := range map[string]llmtest.Reply{"answer": llmtest.Helpful, "failure": llmtest.Status(500)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t).inParallel()
			finish := s.during(late, s.ask)
			s.requireLeft(2)
			s.Env.Clock.Add(pastLease)
			s.requireLeft(1)

			require.True(t, fault.Is(finish(), fault.Unavailable))
			s.requireLeft(0)
			require.Len(t, s.today().Ideas, 9)
		})
	}
}

func TestAnEmptiedRedisGrantsNoMore(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	s.suggest()
	finish := s.during(llmtest.Helpful, s.ask)
	s.Env.EmptyRedis(t)
	require.Equal(t, 1, granted(t, 20, func(int) error { return s.ask() }))
	require.NoError(t, finish())

	s.Env.EmptyRedis(t)
	s.requireLeft(0)
	require.Equal(t, 3, s.calls())
}

func TestARolledBackRedisGrantsNoMore(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	finish := s.during(llmtest.Helpful, s.ask)
	restore := s.Env.SnapshotRedis(t)
	require.NoError(t, finish())
	s.requireLeft(2)

	restore()
	s.requireLeft(0)
	s.Env.Clock.Add(pastLease)
	s.requireLeft(0)
	require.Equal(t, 3, s.calls())
}

func TestARefundThatRedisForgotComesBackByItself(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	finish := s.during(llmtest.Status(500), s.ask)
	restore := s.Env.SnapshotRedis(t)
	require.Error(t, finish())

	restore()
	s.Env.Clock.Add(pastLease)
	s.requireLeft(3)
}

func TestARequestWhoseBrowserLeftStillStoresItsIdeas(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ctx, leave := context.WithCancel(t.Context())
	finish := s.during(llmtest.Helpful, func() error {
		_, err := s.coach.Suggest(ctx, s.mina, s.piano, "")
		return err
	})
	leave()
	require.NoError(t, finish())
	require.Equal(t, []string{"Idea 1.1", "Idea 1.2", "Idea 1.3"}, activities(s.today().Ideas))
	s.requireLeft(2)
}

func TestAFormThatIsSentAgainSpendsOneRequest(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	send := func() error {
		_, err := s.coach.Suggest(t.Context(), s.mina, s.piano, "one form")
		return err
	}
	finish := s.during(llmtest.Helpful, send)
	require.NoError(t, send())
	require.NoError(t, finish())
	calls := s.calls()

	require.NoError(t, send())
	require.Equal(t, calls, s.calls())
	require.Len(t, s.today().Ideas, coach.IdeasPerRequest)
	s.requireLeft(2)
}

func TestAFailureIsRefundedAfterTheBrowserLeft(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ctx, leave := context.WithCancel(t.Context())
	finish := s.during(llmtest.Status(500), func() error {
		_, err := s.coach.Suggest(ctx, s.mina, s.piano, "")
		return err
	})
	leave()
	require.Error(t, finish())
	s.requireLeft(3)
}

func TestWithoutRedisNoModelIsCalled(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	require.NoError(t, s.Redis.Close())

	require.Error(t, s.ask())
	require.True(t, s.summary().None())
	require.Zero(t, s.calls())
	require.Equal(t, 3, s.today().Left)
}
