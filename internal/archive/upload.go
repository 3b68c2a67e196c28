package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"pastime/internal/account"
	"pastime/internal/archive/history"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

const (
	uploadLifetime = 24 * time.Hour
	reportEvery    = 500 * time.Millisecond
	slotWait       = 200 * time.Millisecond
	slotRetry      = 3 * time.Second
)

// State is where an upload stands.
type State string

// The states.
const (
	Waiting   State = "waiting" // for the person to confirm the preview
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	TakenBack State = "undone"
)

// Upload is a file that is being imported through the browser.
type Upload struct {
	ID       int64
	Name     string
	Size     int64
	State    State
	Choices  Choices
	Progress Progress
	Failure  *fault.Error

	CreatedAt time.Time
	Undoable  bool
	Undone    Undone
}

type importJob struct {
	Account int64 `json:"account"`
	Upload  int64 `json:"upload"`
}

func (importJob) Kind() string { return "import" }

// Receive keeps a file that can be read, in place of any that the viewer has not imported, and returns its id.
func (s *Service) Receive(ctx context.Context, viewer account.Viewer, file File) (id int64, err error) {
	defer fault.Wrap(&err, "receive an upload")
	if err := s.limiter.Allow(ctx, transfers, rediskey.ID(viewer.ID)); err != nil {
		return 0, err
	}
	file.Name = storableName(file.Name)
	usage, err := s.quota.Usage(ctx, viewer)
	usage.Imports = 0 // This file takes their place.
	if err = cmp.Or(err, usage.Fits(file.Size)); err != nil {
		return 0, err
	}
	free, err := s.startReceiving(ctx, viewer)
	if err != nil {
		return 0, err
	}
	defer free() // The slot covers the insert too, which holds a connection for as long as the file is large.
	if _, err := s.Read(viewer, file, history.Answers{}); err != nil {
		return 0, err
	}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if id, err = insertUpload(ctx, tx, viewer.ID, file, s.now()); err != nil {
			return err
		}
		return s.quota.Check(ctx, tx, viewer.ID)
	})
	return id, err
}

// startReceiving refuses at once while an import is running, as that has the viewer's slot for minutes.
func (s *Service) startReceiving(ctx context.Context, viewer account.Viewer) (free func(), err error) {
	if running, err := selectImporting(ctx, s.db, viewer.ID); err != nil {
		return nil, fmt.Errorf("look for a running import: %w", err)
	} else if running {
		return nil, fault.Field("", "import.running")
	}
	return s.reading.take(ctx, viewer.ID)
}

// Upload returns one of the viewer's uploads.
func (s *Service) Upload(ctx context.Context, viewer account.Viewer, id int64) (_ Upload, err error) {
	defer fault.Wrap(&err, "read an upload")
	return selectUpload(ctx, s.db, viewer.ID, id)
}

// Confirm has an upload imported by a job. Confirming it again changes nothing.
func (s *Service) Confirm(ctx context.Context, viewer account.Viewer, upload Upload, choices Choices) (err error) {
	defer fault.Wrap(&err, "queue an import")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		err := startUpload(ctx, tx, upload.ID, choices)
		if fault.Is(err, fault.NotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return s.queue.Enqueue(ctx, tx, importJob{Account: viewer.ID, Upload: upload.ID})
	})
}

// Discard removes one of the viewer's uploads. It reports false, and leaves it, if it has been confirmed meanwhile.
func (s *Service) Discard(ctx context.Context, viewer account.Viewer, id int64) (discarded bool, err error) {
	defer fault.Wrap(&err, "discard an upload")
	if upload, err := selectUpload(ctx, s.db, viewer.ID, id); err == nil && upload.State != Waiting && upload.State != Failed {
		return false, nil
	}
	return true, once.Delete(ctx, s.db, viewer.ID, "import", id, s.now(), func(tx *postgres.Tx) error { return deleteUpload(ctx, tx, viewer.ID, id) })
}

// Prune removes the uploads that were left behind, and the imports that are too old to undo.
func (s *Service) Prune(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "prune uploads")
	return deleteOldUploads(ctx, s.db, s.now().Add(-uploadLifetime), s.now().AddDate(0, 0, -UndoDays-1))
}

func (s *Service) work(ctx context.Context, job importJob) error {
	upload, err := selectUpload(ctx, s.db, job.Account, job.Upload)
	if fault.Is(err, fault.NotFound) || err == nil && upload.State != Running {
		return nil
	} else if err != nil {
		return err
	}
	// Waiting here would take up a worker, and mail and reminders need those too.
	briefly, cancel := context.WithTimeout(ctx, slotWait)
	defer cancel()
	free, err := s.reading.take(briefly, job.Account)
	if err != nil {
		return river.JobSnooze(slotRetry)
	}
	defer free()
	progress, err := s.importUpload(ctx, job.Account, upload)
	failure, isFault := errors.AsType[*fault.Error](err)
	if !isFault || failure.Kind == fault.Unavailable {
		return err // to be tried again, unless it is done
	}
	return finishUpload(ctx, s.db, upload.ID, progress, failure)
}

func (s *Service) importUpload(ctx context.Context, owner int64, upload Upload) (Progress, error) {
	viewer, err := s.accounts.Viewer(ctx, owner) // A suspension fails the import, like any refusal.
	if err != nil {
		return Progress{}, err
	}
	source, err := s.Read(viewer, s.open(ctx, upload), upload.Choices.Answers)
	if err != nil {
		return Progress{}, err
	}
	if err := source.Choose(upload.Choices); err != nil {
		return Progress{}, err
	}
	return s.run(ctx, &importRun{Service: s, id: upload.ID, viewer: viewer, source: source, report: s.reporter(ctx, upload.ID)})
}

// reporter writes outside the import's transaction, so that the progress can be seen.
func (s *Service) reporter(ctx context.Context, id int64) func(Progress) {
	var last time.Time
	return func(progress Progress) {
		if now := s.now(); now.Sub(last) >= reportEvery {
			last = now
			_ = updateProgress(ctx, s.db, id, progress) // A bar that stalls does no harm.
		}
	}
}
