package jobs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Runs are listed for this long. The latest run of each job is always kept.
const runHistory = 14 * 24 * time.Hour

// Scheduled is recurring work. River does not make up for missed runs, so Run does whatever is due.
type Scheduled struct {
	Name     string
	Schedule Schedule
	Run      func(context.Context) error
}

type scheduledArgs struct {
	Name string `json:"name"`
}

func (scheduledArgs) Kind() string { return "scheduled" }

// Schedule adds recurring work. It also runs at start if its last time was missed.
func (q *Queue) Schedule(job Scheduled) {
	q.scheduled = append(q.scheduled, job)
	q.client.PeriodicJobs().Add(river.NewPeriodicJob(job.Schedule, func() (river.JobArgs, *river.InsertOpts) {
		return scheduledArgs{job.Name}, &river.InsertOpts{MaxAttempts: 8}
	}, &river.PeriodicJobOpts{RunOnStart: true}))
}

// Run runs a scheduled job now, due or not, and waits for it.
func (q *Queue) Run(ctx context.Context, name string) error { return q.run(ctx, name, false) }

// RunIfDue runs a scheduled job unless some instance has done so since it was last due.
func (q *Queue) RunIfDue(ctx context.Context, name string) error { return q.run(ctx, name, true) }

func (q *Queue) workScheduled(ctx context.Context, args scheduledArgs) error {
	return named(args.Name, q.RunIfDue(ctx, args.Name))
}

// named tells the log which job failed, since to River they are all of one kind.
func named(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (q *Queue) run(ctx context.Context, name string, onlyIfDue bool) error {
	job, err := q.find(name)
	if err != nil {
		return err
	}
	return postgres.WithLock(ctx, q.db, "job "+name, func() error {
		started := q.now()
		if onlyIfDue {
			due, _ := job.Schedule(started)
			done, err := postgres.Value[bool](ctx, q.db, `
				SELECT EXISTS (SELECT FROM job_runs WHERE name = $1 AND error = '' AND started_at BETWEEN $2 AND $3)`,
				name, due, started)
			if done || err != nil {
				return err
			}
		}
		err := job.attempt(ctx)
		return errors.Join(err, q.recordRun(context.WithoutCancel(ctx), name, started, err))
	})
}

// attempt turns a panic into an error, so that the run is recorded as failed.
func (job Scheduled) attempt(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return job.Run(ctx)
}

func (q *Queue) find(name string) (Scheduled, error) {
	var names []string
	for _, job := range q.scheduled {
		if job.Name == name {
			return job, nil
		}
		names = append(names, job.Name)
	}
	return Scheduled{}, fmt.Errorf("there is no job %q; the jobs are %s", name, strings.Join(names, ", "))
}

func (q *Queue) recordRun(ctx context.Context, name string, started time.Time, failure error) error {
	var message string
	if failure != nil {
		message = text.Mend(failure.Error())
	}
	return postgres.Exec(ctx, q.db, `
		WITH pruned AS (DELETE FROM job_runs WHERE name = $1 AND started_at < $5)
		INSERT INTO job_runs (name, started_at, finished_at, error) VALUES ($1, $2, $3, $4)`,
		name, started, q.now(), message, started.Add(-runHistory))
}
