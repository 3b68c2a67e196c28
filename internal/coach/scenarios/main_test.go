package scenarios

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
	"pastime/internal/settings"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// pastLease is longer than llmtest's time-out and the margin around it.
const pastLease = 2 * time.Minute

// scene is a site on which Mina has a hobby, and a coach that calls a local model.
type scene struct {
	*apptest.Site
	t     *testing.T
	model *llmtest.Server
	coach *coach.Service
	mina  account.Viewer
	piano int64
}

func newScene(t *testing.T) *scene {
	t.Helper()
	return sceneOn(t, testenv.New(t))
}

func sceneOn(t *testing.T, env *testenv.Env) *scene {
	t.Helper()
	s := &scene{Site: apptest.On(t, env), t: t, model: llmtest.New(t)}
	s.mina = s.Person("mina")
	s.piano = s.start(hobby.Change{Name: new("Piano"), Category: new(hobby.Category("music"))})
	s.use(s.model.Config(), s.Coach.Limits())
	return s
}

// use replaces the coach, as a restart with other settings does.
func (s *scene) use(config llm.Config, limits coach.Limits) {
	s.t.Helper()
	source, err := coach.NewSource(config, s.Now)
	require.NoError(s.t, err)
	s.coach = coach.New(s.DB, s.Redis, s.Accounts, s.Hobbies, s.Notifications, s.Jobs, s.Events, source, limits, day.Calendar{Zone: time.UTC}, s.Now, s.Log)
}

// inParallel has the model take several calls at once, for a test that holds one while it makes others.
func (s *scene) inParallel() *scene {
	config := s.model.Config()
	config.Concurrency = 4
	s.use(config, s.Coach.Limits())
	return s
}

func (s *scene) withoutModel() *scene {
	s.use(llm.Config{}, s.Coach.Limits())
	return s
}

func (s *scene) start(change hobby.Change) int64 {
	s.t.Helper()
	id, err := s.Hobbies.Create(s.t.Context(), s.mina, change)
	require.NoError(s.t, err)
	return id
}

// record saves the day that lies so many days back.
func (s *scene) record(ago int, change record.Change) int64 {
	s.t.Helper()
	saved, err := s.Records.Save(s.t.Context(), s.mina, s.piano, s.Today(s.mina)-day.Date(ago), change)
	require.NoError(s.t, err)
	return saved.ID
}

// recordDays records so many days in a row, and returns their ids from today's back.
func (s *scene) recordDays(days int) (ids []int64) {
	s.t.Helper()
	for ago := range days {
		ids = append(ids, s.record(ago, record.Change{Note: new("A private thought")}))
	}
	return ids
}

func (s *scene) ask() error {
	_, err := s.coach.Suggest(s.t.Context(), s.mina, s.piano, "")
	return err
}

func (s *scene) suggest() []coach.Idea {
	s.t.Helper()
	ideas, err := s.coach.Suggest(s.t.Context(), s.mina, s.piano, "")
	require.NoError(s.t, err)
	require.Len(s.t, ideas, coach.IdeasPerRequest)
	return ideas
}

func (s *scene) today() coach.Today {
	s.t.Helper()
	today, err := s.coach.Today(s.t.Context(), s.mina, s.piano)
	require.NoError(s.t, err)
	return today
}

// requireLeft checks that so many requests are shown, and that exactly so many are granted. It spends them.
func (s *scene) requireLeft(left int) {
	s.t.Helper()
	require.Equal(s.t, left, s.today().Left)
	for range left {
		s.suggest()
	}
	_ = requireFault(s.t, s.ask(), fault.TooMany, "coach.quota_spent")
}

// summary returns what a page shows once the job, if one was needed, has ended.
func (s *scene) summary() coach.Summary {
	s.t.Helper()
	summary, err := s.summarise(s.t.Context())
	require.NoError(s.t, err)
	return summary
}

func (s *scene) summarise(ctx context.Context) (coach.Summary, error) {
	summary, err := s.coach.Summary(ctx, s.mina, s.piano)
	if err != nil || !summary.Pending {
		return summary, err
	}
	job, err := s.nextJob(ctx)
	if err == nil {
		err = s.coach.WriteSummary(ctx, job)
	}
	if err != nil {
		return coach.Summary{}, err
	}
	return s.coach.Summary(ctx, s.mina, s.piano)
}

// nextJob takes the oldest summary's job out of River's queue, for the test to work it.
func (s *scene) nextJob(ctx context.Context) (coach.SummaryJob, error) {
	return postgres.Value[coach.SummaryJob](ctx, s.DB, `
		DELETE FROM river_job WHERE id = (SELECT min(id) FROM river_job WHERE kind = 'summary') RETURNING args`)
}

// ordered asks for the summary, which must be due, and returns its job.
func (s *scene) ordered() coach.SummaryJob {
	s.t.Helper()
	summary, err := s.coach.Summary(s.t.Context(), s.mina, s.piano)
	require.NoError(s.t, err)
	require.Equal(s.t, coach.Summary{Pending: true}, summary)
	job, err := s.nextJob(s.t.Context())
	require.NoError(s.t, err)
	return job
}

func (s *scene) speak(language string) {
	s.t.Helper()
	_, err := s.Settings.Save(s.t.Context(), s.mina, settings.Change{Settings: account.Settings{Language: &language}})
	require.NoError(s.t, err)
	s.mina.Language = language
}

// during starts do and returns once its call has reached the model. finish lets the model reply, and waits for do.
func (s *scene) during(reply llmtest.Reply, do func() error) (finish func() error) {
	s.t.Helper()
	gate, done := llmtest.NewGate(), make(chan error, 1)
	s.model.Next(gate.Then(reply))
	go func() { done <- do() }()
	select {
	case <-gate.Arrived:
	case err := <-done:
		require.FailNow(s.t, "the model was not called", "error: %v", err)
	}
	return func() error {
		gate.Open()
		return <-done
	}
}

func (s *scene) calls() int { return len(s.model.Calls()) }

func (s *scene) lastSent() string { return s.model.Calls()[s.calls()-1].Body }

// granted makes n requests at once, and returns how many succeeded. The others must be past a limit.
func granted(t *testing.T, n int, request func(i int) error) (count int) {
	t.Helper()
	errs := make([]error, n)
	var requests sync.WaitGroup
	for i := range n {
		requests.Go(func() { errs[i] = request(i) })
	}
	requests.Wait()
	for _, err := range errs {
		if err == nil {
			count++
		} else {
			require.True(t, fault.Is(err, fault.TooMany), err)
		}
	}
	return count
}

func requireFault(t *testing.T, err error, kind fault.Kind, message string) *fault.Error {
	t.Helper()
	failure, ok := errors.AsType[*fault.Error](err)
	require.True(t, ok, "not a fault: %v", err)
	require.Equal(t, message, failure.Message)
	require.Equal(t, kind, failure.Kind)
	return failure
}

func activities(ideas []coach.Idea) (lines []string) {
	for _, idea := range ideas {
		lines = append(lines, idea.Activity)
	}
	return lines
}
