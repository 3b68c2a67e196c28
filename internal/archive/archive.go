// Package archive takes a person's history out of Pastime, and brings it in: from our own export,
// or from what the package history reads. docs/user/archive.md describes the format.
package archive

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/turns"
	"pastime/internal/push"
	"pastime/internal/record"
	"pastime/internal/storage"
)

// What one process takes on at once.
const (
	filesAtOnce         = 2  // Each is in memory while it is previewed or imported.
	filesWaiting        = 3  // for one account; each keeps a request open
	snapshotsAtOnce     = 2  // Each holds a connection while an export's rows are read.
	downloadsPerAccount = 10 // Each holds a temporary file.
)

// transfers limits an account's exports and uploads together. docs/user/limits.md lists the rate limits.
var transfers = ratelimit.Rule{Name: "archive", Count: 60, Per: time.Hour}

// Remind gives one of the viewer's hobbies a reminder. The package reminder is not below this one, so it is passed in.
type Remind func(ctx context.Context, db postgres.DB, viewer account.Viewer, hobbyID int64, at day.Time) error

// Service exports and imports.
type Service struct {
	db            *postgres.Pool
	queue         *jobs.Queue
	accounts      *account.Service
	hobbies       *hobby.Service
	records       *record.Service
	photos        *photo.Service
	quota         *storage.Quota
	notifications *notification.Service
	pushes        *push.Service
	limiter       *ratelimit.Limiter
	remind        Remind
	now           day.Clock

	reading, snapshots slots
	downloads          *turns.PerAccount
	packing            cores
}

// New returns the service.
func New(db *postgres.Pool, queue *jobs.Queue, accounts *account.Service, hobbies *hobby.Service,
	records *record.Service, photos *photo.Service, quota *storage.Quota, notifications *notification.Service,
	pushes *push.Service, limiter *ratelimit.Limiter, remind Remind, now day.Clock,
) *Service {
	s := &Service{
		db: db, queue: queue, accounts: accounts, hobbies: hobbies, records: records, photos: photos, quota: quota,
		notifications: notifications, pushes: pushes, limiter: limiter, remind: remind, now: now,
		reading: newSlots(filesAtOnce, filesWaiting), snapshots: newSlots(snapshotsAtOnce, downloadsPerAccount),
		downloads: turns.New(downloadsPerAccount, 0), packing: newCores(),
	}
	jobs.Handle(queue, s.work)
	return s
}
