package scenarios

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/riverqueue/river"
	"github.com/stretchr/testify/require"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/platform/rediskey"
)

func (s *scene) await(condition func() bool) {
	s.t.Helper()
	require.Eventually(s.t, condition, time.Minute, 10*time.Millisecond)
}

func (s *scene) queueKey(part string) string { return s.Redis.Key(rediskey.ModelQueue, "model", part) }

func (s *scene) queueLength() int64 {
	return s.Redis.State.ZCard(s.t.Context(), s.queueKey("order")).Val()
}

// queued starts do and returns once it has taken a place in the queue.
func (s *scene) queued(do func() error) <-chan error {
	s.t.Helper()
	before, done := s.queueLength(), make(chan error, 1)
	go func() { done <- do() }()
	s.await(func() bool { return s.queueLength() > before })
	return done
}

// awaitWhileTimePasses moves the clock on until a result arrives.
func (s *scene) awaitWhileTimePasses(step time.Duration, result <-chan error) error {
	s.t.Helper()
	s.await(func() bool {
		s.Env.Clock.Add(step)
		return len(result) > 0
	})
	return <-result
}

func (s *scene) requireCounted(account, site int) {
	s.t.Helper()
	require.Equal(s.t, account, s.Env.Count(s.t, `SELECT coalesce(sum(calls), 0) FROM coach_account_calls`))
	require.Equal(s.t, site, s.Env.Count(s.t, `SELECT coalesce(sum(calls), 0) FROM coach_site_calls`))
	require.Zero(s.t, s.Env.Count(s.t, `SELECT coalesce(sum(failures), 0) FROM coach_site_calls`))
}

// instance returns the scene as another process has it.
func (s *scene) instance() *scene {
	other := *s
	other.use(s.model.Config(), s.Coach.Limits())
	return &other
}

func TestCallsFromAllInstancesGoOneAtATimeWithIdeasFirst(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	job, second, third := s.ordered(), s.instance(), s.instance()
	finish := s.during(llmtest.Helpful, s.ask)
	summary := s.queued(func() error { return second.coach.WriteSummary(t.Context(), job) })
	ideas := s.queued(third.ask)
	require.Equal(t, 1, s.calls())
	s.requireCounted(1, 1)
	require.Zero(t, s.DB.Stat().AcquiredConns())

	require.NoError(t, finish())
	require.NoError(t, <-ideas)
	require.NoError(t, <-summary)
	require.Equal(t, "ideas", s.model.Calls()[1].SchemaName)
	require.Equal(t, "Summary 3.", s.summary().Text)
	require.Zero(t, s.queueLength())
}

func TestAsManyCallsRunAtOnceAsTheSettingSays(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	config := s.model.Config()
	config.Concurrency = 2
	s.use(config, s.Coach.Limits())
	first, second := s.during(llmtest.Helpful, s.ask), s.during(llmtest.Helpful, s.ask)
	third := s.queued(s.ask)
	require.Equal(t, 2, s.calls())
	require.NoError(t, second())
	require.NoError(t, <-third)
	require.NoError(t, first())
}

func TestTimeInTheQueueIsNotPartOfACallsTimeOut(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	hasty, config := s.instance(), s.model.Config()
	config.Timeout = time.Nanosecond
	hasty.use(config, s.Coach.Limits())
	finish := s.during(llmtest.Helpful, s.ask)
	waiting := s.queued(hasty.ask)
	lapse := func() float64 {
		return s.Redis.State.ZRangeWithScores(t.Context(), s.queueKey("lapses"), 0, 0).Val()[0].Score
	}
	before := lapse()
	s.await(func() bool { return lapse() > before })
	require.Empty(t, waiting, "it still waits, long after its time-out")
	require.NoError(t, finish())
	_ = requireFault(t, <-waiting, fault.Unavailable, "coach.model_slow")
}

func TestAHangingSummaryGivesWayToIdeasAndIsWrittenLater(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	job, other := s.ordered(), s.instance()
	s.model.Next(llmtest.Hangs())
	summary := s.queued(func() error { return other.coach.WriteSummary(t.Context(), job) })
	s.await(func() bool { return s.calls() == 1 })
	ideas := s.queued(s.ask)

	require.ErrorIs(t, s.awaitWhileTimePasses(100*time.Millisecond, summary), river.JobSnooze(0))
	require.NoError(t, <-ideas)
	s.requireCounted(1, 2)
	require.NoError(t, other.coach.WriteSummary(t.Context(), job))
	require.Equal(t, "Summary 3.", s.summary().Text)
}

func TestIdeasOutwaitAServerThatFinishesTheCancelledSummary(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	job, other, gate := s.ordered(), s.instance(), llmtest.NewGate()
	s.model.Next(llmtest.Hangs(), gate.Then(llmtest.Helpful))
	summary := s.queued(func() error { return other.coach.WriteSummary(t.Context(), job) })
	s.await(func() bool { return s.calls() == 1 })
	ideas := s.queued(s.ask)
	require.ErrorIs(t, s.awaitWhileTimePasses(100*time.Millisecond, summary), river.JobSnooze(0))

	<-gate.Arrived
	s.Env.Clock.Add(100 * time.Second) // longer than another call may take
	require.Equal(t, 2, s.today().Left, "the request has not expired")
	gate.Open()
	require.NoError(t, <-ideas)
}

func TestARequestThatIsCancelledLeavesTheQueueAndCostsNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	finish := s.during(llmtest.Helpful, s.ask)
	ctx, leave := context.WithCancel(t.Context())
	waiting := s.queued(func() error {
		_, err := s.coach.Suggest(ctx, s.mina, s.piano, "")
		return err
	})
	leave()
	require.ErrorIs(t, <-waiting, context.Canceled)
	require.EqualValues(t, 1, s.queueLength())
	require.NoError(t, finish())
	s.requireCounted(1, 1)
	s.requireLeft(2)
}

func TestARequestThatWaitsTooLongIsToldSoAndCostsNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	other := s.instance()
	other.piano = s.Hobby(s.mina, "Chess", hobby.Private)
	finish := other.during(llmtest.Helpful, other.ask)
	waiting := s.queued(s.ask)

	_ = requireFault(t, s.awaitWhileTimePasses(10*time.Second, waiting), fault.Unavailable, "coach.model_queued")
	require.NoError(t, finish())
	s.requireCounted(1, 1)
	s.requireLeft(3)
}

func TestARequestKeepsItsQuotaWhileItWaits(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	other := s.instance()
	other.piano = s.Hobby(s.mina, "Chess", hobby.Private)
	finish := other.during(llmtest.Helpful, other.ask)
	waiting := s.queued(s.ask)
	s.Env.Clock.Add(100 * time.Second) // longer than a call may take
	require.Equal(t, 2, s.today().Left)
	require.NoError(t, finish())
	require.NoError(t, <-waiting)
	s.requireLeft(2)
}

func TestADoubleTapInTheQueueMakesOneCall(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	send := func() error {
		_, err := s.coach.Suggest(t.Context(), s.mina, s.piano, "one form")
		return err
	}
	finish := s.during(llmtest.Helpful, send)
	again := s.queued(send)
	require.NoError(t, finish())
	require.NoError(t, <-again)
	require.Equal(t, 1, s.calls())
	s.requireLeft(2)
}

func TestThePlaceOfAProcessThatDiedLapses(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, part := range []string{"order", "lapses"} {
		require.NoError(t, s.Redis.State.ZAdd(t.Context(), s.queueKey(part), redis.Z{Member: "dead"}).Err())
	}
	require.Len(t, s.suggest(), coach.IdeasPerRequest)
	require.Zero(t, s.queueLength())
}
