// Package archive takes a person's history out of Pastime, and brings it in: from our own export,
// or from what the package history reads. docs/import-export.md describes the format.
package archive

import (
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/record"
)

// A file is held in memory while it is previewed or imported, so a process takes only so many at once.
const filesAtOnce = 2

// Service exports and imports.
type Service struct {
	db       *pgxpool.Pool
	queue    *jobs.Queue
	accounts *account.Service
	hobbies  *hobby.Service
	records  *record.Service
	photos   *photo.Service
	now      day.Clock
	reading  *semaphore.Weighted
}

// New returns the service.
func New(db *pgxpool.Pool, queue *jobs.Queue, accounts *account.Service, hobbies *hobby.Service,
	records *record.Service, photos *photo.Service, now day.Clock,
) *Service {
	s := &Service{
		db: db, queue: queue, accounts: accounts, hobbies: hobbies, records: records, photos: photos, now: now,
		reading: semaphore.NewWeighted(filesAtOnce),
	}
	jobs.Handle(queue, s.work)
	return s
}
