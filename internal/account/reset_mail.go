package account

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/mail"
	"pastime/internal/platform/text"
)

// ResetMail sends reset links to people who have forgotten their password.
type ResetMail struct {
	accounts *Service
	queue    *jobs.Queue
	sender   *mail.Sender
	compose  func(to Viewer, path string) mail.Message
}

type resetMailJob struct {
	Account int64 `json:"account"`
}

func (resetMailJob) Kind() string { return "reset-mail" }

// NewResetMail returns the service. compose words a message that holds a link.
func NewResetMail(accounts *Service, queue *jobs.Queue, sender *mail.Sender, compose func(to Viewer, path string) mail.Message) *ResetMail {
	m := &ResetMail{accounts: accounts, queue: queue, sender: sender, compose: compose}
	jobs.Handle(queue, m.send)
	return m
}

// Configured reports whether the site can send mail.
func (m *ResetMail) Configured() bool { return m.sender.Configured() }

// Request has a link sent for each account with that username or address.
// It is a job, so that neither the answer nor its timing says whether there is one.
func (m *ResetMail) Request(ctx context.Context, usernameOrEmail string) error {
	return pgx.BeginFunc(ctx, m.accounts.db, func(tx pgx.Tx) error {
		ids, err := selectReachable(ctx, tx, UsernameKey(usernameOrEmail), strings.TrimSpace(text.Mend(usernameOrEmail)))
		for _, id := range ids {
			if err := m.queue.Enqueue(ctx, tx, resetMailJob{id}); err != nil {
				return err
			}
		}
		return err
	})
}

func (m *ResetMail) send(ctx context.Context, job resetMailJob) error {
	to, err := m.accounts.Viewer(ctx, job.Account)
	if fault.Is(err, fault.NotFound) {
		return nil
	} else if err != nil {
		return err
	}
	email, err := m.accounts.Email(ctx, to)
	if err != nil || email == "" {
		return err
	}
	path, err := m.accounts.ResetPath(ctx, to.ID)
	if err != nil {
		return err
	}
	message := m.compose(to, path)
	message.To = email
	return m.sender.Send(ctx, message)
}
