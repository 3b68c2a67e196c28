// Package erase deletes accounts: it hides one at once, and a job then removes all that it owns.
package erase

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Step removes what an account has outside PostgreSQL. It runs while the rows still exist, and may run again.
type Step func(ctx context.Context, accountID int64) error

// Service deletes accounts.
type Service struct {
	db       *postgres.Pool
	queue    *jobs.Queue
	accounts *account.Service
	now      day.Clock
	steps    []Step
}

type job struct {
	Account int64 `json:"account"`
}

func (job) Kind() string { return "erase-account" }

// New returns the service.
func New(db *postgres.Pool, queue *jobs.Queue, accounts *account.Service, now day.Clock, steps ...Step) *Service {
	s := &Service{db: db, queue: queue, accounts: accounts, now: now, steps: steps}
	jobs.Handle(queue, s.erase)
	return s
}

// Delete hides the viewer's account for good, signs it out everywhere, and has the rest removed.
// The caller has checked their proof.
// formKey is the key that the request's form was drawn with, if any.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, formKey string) (err error) {
	defer fault.Wrap(&err, "delete an account")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if err := s.accounts.SetStatus(ctx, tx, viewer.ID, account.Deleting); err != nil {
			return err
		}
		if formKey != "" {
			if err := deletion(formKey).Use(ctx, tx, 0, 0, s.now()); err != nil {
				return err
			}
		}
		return s.queue.Enqueue(ctx, tx, job{viewer.ID})
	})
}

func deletion(formKey string) once.Key[int64] {
	return once.Of[int64](time.Hour, "delete account", formKey)
}

// Deleted reports whether a form has just deleted an account, which leaves its second tap without a sign-in.
func (s *Service) Deleted(ctx context.Context, formKey string) bool {
	_, err := deletion(formKey).Result(ctx, s.db, s.now())
	return err == nil
}

// erase takes the rows last, as the steps find their keys and files through them.
func (s *Service) erase(ctx context.Context, j job) error {
	for _, step := range s.steps {
		if err := step(ctx, j.Account); err != nil {
			return err
		}
	}
	return s.accounts.Erase(ctx, j.Account)
}
