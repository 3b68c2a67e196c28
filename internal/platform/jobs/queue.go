// Package jobs runs work in the background, on River: queued with a commit, or on a schedule.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

const workers = 4

// client is a *river.Client. With that type in a field, the compiler would build its generics again in every package that can reach a Queue.
type client interface {
	InsertTx(ctx context.Context, tx pgx.Tx, job river.JobArgs, options *river.InsertOpts) (*rivertype.JobInsertResult, error)
	PeriodicJobs() *river.PeriodicJobBundle
	Queues() *river.QueueBundle
	Start(ctx context.Context) error
	Stop(ctx context.Context) error
}

// Queue is the site's background work. A job may run more than once, so each must be idempotent.
type Queue struct {
	db            *postgres.Pool
	now           day.Clock
	client        client
	workers       *river.Workers
	scheduled     []Scheduled
	reporter      *reporter
	heartbeat     *heartbeat
	stopHeartbeat func()
}

// New returns a queue that accepts jobs at once, and works them between Start and Stop.
func New(db *postgres.Pool, now day.Clock, log *slog.Logger) (*Queue, error) {
	q := &Queue{
		db: db, now: now, workers: river.NewWorkers(), reporter: &reporter{log: log, tell: func(string) {}},
		heartbeat: &heartbeat{db: db, log: log, interval: beatInterval}, stopHeartbeat: func() {},
	}
	var err error
	q.client, err = river.NewClient(riverpgxv5.New(db.Pool), &river.Config{
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		Workers:           q.workers,
		ErrorHandler:      q.reporter,
		JobTimeout:        scheduledTimeout, // the longest of any worker, so that River takes no slow job for stuck
		FetchCooldown:     20 * time.Millisecond,
		FetchPollInterval: 5 * time.Second, // New jobs are announced; this only finds retries.
		SoftStopTimeout:   5 * time.Second,
		Logger:            slog.New(warningsOnly{log.Handler()}),
	})
	if err != nil {
		return nil, fmt.Errorf("open the job queue: %w", err)
	}
	handleWithin(q, scheduledTimeout, q.workScheduled)
	return q, nil
}

// Enqueue adds a job that exists only if tx commits.
func (q *Queue) Enqueue(ctx context.Context, tx pgx.Tx, job river.JobArgs) error {
	if _, err := q.client.InsertTx(ctx, tx, job, nil); err != nil {
		return fmt.Errorf("enqueue %s: %w", job.Kind(), err)
	}
	return nil
}

// Start begins to work jobs, and to take over those of a process that has died.
func (q *Queue) Start(ctx context.Context) error {
	if err := q.client.Start(ctx); err != nil {
		return fmt.Errorf("start the job queue: %w", err)
	}
	q.stopHeartbeat = q.heartbeat.start(ctx)
	return nil
}

// Stop gives running jobs a few seconds, then cancels them. They run again later.
func (q *Queue) Stop(ctx context.Context) error {
	defer q.stopHeartbeat()
	return q.client.Stop(ctx)
}
