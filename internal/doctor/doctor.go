// Package doctor examines a site's set-up. It returns plain data and message ids,
// for `site doctor` and the admin pages to word. It is for admins: the caller checks that.
package doctor

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/platform/blob"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/mail"
	"pastime/internal/platform/rediskey"
)

const checkTimeout = 10 * time.Second

// Level says how much a finding matters.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Warning Level = "warning" // it works, at some risk
	Failure Level = "failure" // it does not work
)

// Finding is one sentence about the set-up.
type Finding struct {
	Level   Level
	Message string // an id in the message catalogues, which may mention the fields below
	Name    string
	Value   string
	N       int
}

// Check is what was found about one part.
type Check struct {
	Title    string // a message id
	Findings []Finding
}

// Failed reports whether the part does not work.
func (c Check) Failed() bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Level == Failure })
}

// Service examines one site.
type Service struct {
	db       *pgxpool.Pool
	redis    *rediskey.Redis
	files    blob.Store
	mail     *mail.Sender
	settings config.Config
	now      day.Clock
}

// New returns the service.
func New(db *pgxpool.Pool, r *rediskey.Redis, files blob.Store, sender *mail.Sender, settings config.Config, now day.Clock) *Service {
	return &Service{db: db, redis: r, files: files, mail: sender, settings: settings, now: now}
}

// Checks tries every part but Redis. It stores and deletes a small file, signs in to the mail server
// without sending anything, and puts one short question to the model.
func (s *Service) Checks(ctx context.Context) []Check {
	return []Check{
		{"doctor.database", within(ctx, s.database)},
		{"doctor.storage", within(ctx, s.storage)},
		{"doctor.mail", within(ctx, s.mailServer)},
		{"doctor.model", s.model(ctx)}, // It has the site's own time-out.
	}
}

func within(ctx context.Context, check func(context.Context) []Finding) []Finding {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return check(ctx)
}

func failure(err error) []Finding {
	return []Finding{{Level: Failure, Message: "doctor.failed", Value: err.Error()}}
}
