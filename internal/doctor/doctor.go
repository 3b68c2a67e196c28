// Package doctor examines a site's set-up. It returns plain data and message ids,
// for `site doctor` and the admin pages to word. It is for admins: the caller checks that.
package doctor

import (
	"context"
	"slices"
	"time"

	"pastime/internal/backup"
	"pastime/internal/photo"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/mail"
	"pastime/internal/platform/postgres"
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
	DB       *postgres.Pool
	Redis    *rediskey.Redis
	Files    blob.Store
	Photos   *photo.Service
	Folder   backup.Folder
	Mail     *mail.Sender
	Settings config.Config
	Now      day.Clock
}

// Checks tries every part but Redis, on a database of any released schema or none. It stores and deletes a small file,
// posts to the public address, asks each sign-in provider, signs in to the mail server without sending anything, and puts one short question to the model.
func (s *Service) Checks(ctx context.Context) []Check {
	schema, err := postgres.SchemaVersion(ctx, s.DB)
	if err != nil {
		return []Check{{"doctor.database", failure(err)}}
	}
	checks := []Check{{"doctor.database", within(ctx, func(ctx context.Context) []Finding { return s.database(ctx, schema) })}}
	if schema == (postgres.Version{}) {
		checks = append(checks, Check{"doctor.storage", s.storageOfNoSite(ctx)})
	} else {
		checks = append(checks, Check{"doctor.storage", s.storage(ctx)}, s.Backups(ctx)) // A large store takes long to list.
	}
	return append(checks,
		Check{"doctor.address", s.address(ctx)},
		s.joining(),
		Check{"doctor.ways_in", s.WaysIn(ctx)},
		Check{"doctor.mail", within(ctx, s.mailServer)},
		Check{"doctor.model", s.model(ctx)}) // It has the site's own time-out.
}

func within[T any](ctx context.Context, check func(context.Context) T) T {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return check(ctx)
}

func failure(err error) []Finding {
	return []Finding{{Level: Failure, Message: "doctor.failed", Value: err.Error()}}
}
