package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// ErrPermanent marks a failure that another attempt cannot cure. A job whose error wraps it is not retried.
var ErrPermanent = errors.New("permanent failure")

// Later is what a job returns to be run again after a while. That counts as no failure.
func Later(wait time.Duration) error { return river.JobSnooze(wait) }

// OnFailure says whom to tell of each attempt that fails. Call it before Start.
func (q *Queue) OnFailure(tell func(kind string)) { q.reporter.tell = tell }

// reporter is River's error handler. River logs a failed attempt only among its routine reports.
type reporter struct {
	log  *slog.Logger
	tell func(kind string)
}

func (r *reporter) HandleError(ctx context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	permanent := errors.Is(err, ErrPermanent)
	r.log.ErrorContext(ctx, "job failed", "kind", job.Kind, "job", job.ID, "attempt", job.Attempt,
		"will_retry", !permanent && job.Attempt < job.MaxAttempts, "error", err)
	r.tell(job.Kind)
	return &river.ErrorHandlerResult{SetCancelled: permanent}
}

func (r *reporter) HandlePanic(ctx context.Context, job *rivertype.JobRow, cause any, stack string) *river.ErrorHandlerResult {
	return r.HandleError(ctx, job, fmt.Errorf("panic: %v\n%s", cause, stack))
}

// warningsOnly keeps River's routine reports out of the log.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
