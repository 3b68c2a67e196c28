// Package archive takes a person's history out of Pastime, and brings it in: from our own export,
// or from what the package history reads. docs/import-export.md describes the format.
package archive

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notify"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
	"pastime/internal/storage"
)

// A file is held in memory while it is previewed or imported, so a process takes only so many at once.
const filesAtOnce = 2

// Remind gives one of the viewer's hobbies a reminder. The package reminder is not below this one, so it is passed in.
type Remind func(ctx context.Context, db postgres.DB, viewer account.Viewer, hobbyID int64, hour int) error

// Service exports and imports.
type Service struct {
	db       *pgxpool.Pool
	queue    *jobs.Queue
	accounts *account.Service
	hobbies  *hobby.Service
	records  *record.Service
	photos   *photo.Service
	quota    *storage.Quota
	inbox    *notify.Service
	remind   Remind
	now      day.Clock
	reading  *semaphore.Weighted
}

// New returns the service.
func New(db *pgxpool.Pool, queue *jobs.Queue, accounts *account.Service, hobbies *hobby.Service,
	records *record.Service, photos *photo.Service, quota *storage.Quota, inbox *notify.Service, remind Remind, now day.Clock,
) *Service {
	s := &Service{
		db: db, queue: queue, accounts: accounts, hobbies: hobbies, records: records, photos: photos, quota: quota,
		inbox: inbox, remind: remind, now: now, reading: semaphore.NewWeighted(filesAtOnce),
	}
	jobs.Handle(queue, s.work)
	return s
}
