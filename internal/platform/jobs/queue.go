// Package jobs runs work in the background, on River: queued with a commit, or on a schedule.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"pastime/internal/platform/day"
)

const (
	workers    = 4
	jobTimeout = 30 * time.Minute
)

// Queue is the site's background work. A job may run more than once, so each must be idempotent.
type Queue struct {
	db        *pgxpool.Pool
	now       day.Clock
	client    *river.Client[pgx.Tx]
	workers   *river.Workers
	scheduled []Scheduled
	failed    func(kind string)
}

// New returns a queue that accepts jobs at once, and works them between Start and Stop.
func New(db *pgxpool.Pool, now day.Clock, log *slog.Logger) (*Queue, error) {
	q := &Queue{db: db, now: now, workers: river.NewWorkers(), failed: func(string) {}}
	var err error
	q.client, err = river.NewClient(riverpgxv5.New(db), &river.Config{
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		Workers:           q.workers,
		JobTimeout:        jobTimeout,
		FetchCooldown:     20 * time.Millisecond,
		FetchPollInterval: 5 * time.Second, // New jobs are announced; this only finds retries.
		SoftStopTimeout:   5 * time.Second,
		Logger:            slog.New(warningsOnly{log.Handler()}),
	})
	if err != nil {
		return nil, fmt.Errorf("open the job queue: %w", err)
	}
	Handle(q, q.workScheduled)
	return q, nil
}

// Handle says what does the jobs whose arguments are a T. Call it before Start.
func Handle[T river.JobArgs](q *Queue, work func(context.Context, T) error) {
	river.AddWorker(q.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		done := false
		defer func() { // so that a panic counts too
			if !done {
				q.failed(job.Kind)
			}
		}()
		err := work(ctx, job.Args)
		_, snoozed := errors.AsType[*river.JobSnoozeError](err)
		done = err == nil || snoozed
		return err
	}))
}

// OnFailure says whom to tell of each attempt that fails. Call it before Start.
func (q *Queue) OnFailure(tell func(kind string)) { q.failed = tell }

// Enqueue adds a job that exists only if tx commits.
func (q *Queue) Enqueue(ctx context.Context, tx pgx.Tx, job river.JobArgs) error {
	if _, err := q.client.InsertTx(ctx, tx, job, nil); err != nil {
		return fmt.Errorf("enqueue %s: %w", job.Kind(), err)
	}
	return nil
}

// Start begins to work jobs.
func (q *Queue) Start(ctx context.Context) error { return q.client.Start(ctx) }

// Stop gives running jobs a few seconds, then cancels them. They run again later.
func (q *Queue) Stop(ctx context.Context) error { return q.client.Stop(ctx) }

// warningsOnly keeps River's routine reports out of the log.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
