package jobs_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/jobs"
)

// recordLog returns a function that waits for a line in the log of the instances made afterwards.
func (s *scene) recordLog() (await func(pattern string)) {
	s.t.Helper()
	file, err := os.Create(filepath.Join(s.t.TempDir(), "log"))
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = file.Close() })
	s.Log = slog.New(slog.NewTextHandler(file, nil))
	return func(pattern string) {
		s.t.Helper()
		s.await(func() bool {
			text, _ := os.ReadFile(file.Name())
			return regexp.MustCompile(pattern).Match(text)
		})
	}
}

func TestFailuresAndPanicsReachTheLog(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	awaitLine := s.recordLog()
	q := s.instance()
	s.failure = errors.New("the shelf fell")
	jobs.Handle(q, func(context.Context, greeting) error { panic("no words") })
	s.greet(q, "mina")
	s.start(q)
	awaitLine(`ERROR msg="job failed" kind=scheduled .* will_retry=true error="tidy: the shelf fell"`)
	awaitLine(`ERROR msg="job failed" kind=greeting .*panic: no words.*failure_test.go`)
}

func TestAPermanentFailureIsListedAndNotRetried(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	awaitLine := s.recordLog()
	q := s.instance()
	jobs.Handle(q, func(context.Context, greeting) error { return fmt.Errorf("nobody there: %w", jobs.ErrPermanent) })
	s.greet(q, "mina")
	s.start(q)
	awaitLine(`kind=greeting .* attempt=1 will_retry=false`)
	s.await(func() bool { return s.greetings("cancelled") == 1 })
	failures, _, err := q.Failures(t.Context(), 0, 10)
	require.NoError(t, err)
	require.Len(t, failures, 1)
	require.Equal(t, "discarded", failures[0].State)
}

func TestAScheduledJobsPanicIsRecordedAsItsFailure(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	q := s.instance()
	q.Schedule(jobs.Scheduled{Name: "shaky", Schedule: jobs.Every(time.Hour), Run: func(context.Context) error { panic("oh no") }})
	require.ErrorContains(t, q.Run(t.Context(), "shaky"), "panic: oh no")
	require.Equal(t, 1, s.Count(t, `SELECT count(*) FROM job_runs WHERE error LIKE 'panic: oh no%'`))
}
