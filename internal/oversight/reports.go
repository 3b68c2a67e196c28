package oversight

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/moderation"
	"pastime/internal/notify"
	"pastime/internal/photo"
	"pastime/internal/platform/fault"
)

var (
	settlings = map[moderation.Outcome]Action{moderation.Dismissed: Dismiss, moderation.Hidden: Hide, moderation.Suspended: Suspend}
	undoings  = map[moderation.Outcome]Action{moderation.Dismissed: Reopen, moderation.Hidden: Unhide, moderation.Suspended: Restore}
)

// Settle carries out an outcome, which settles every open report of the same target. The author of what is hidden is told.
func (s *Service) Settle(ctx context.Context, admin account.Viewer, id int64, outcome moderation.Outcome) error {
	if err := fault.OneOf("", &outcome, moderation.Outcomes); err != nil {
		return err
	}
	return s.changeReport(ctx, admin, id, outcome)
}

// Undo takes back what settling a report did, and returns it to the queue.
func (s *Service) Undo(ctx context.Context, admin account.Viewer, id int64) error {
	return s.changeReport(ctx, admin, id, "")
}

func (s *Service) changeReport(ctx context.Context, admin account.Viewer, id int64, outcome moderation.Outcome) error {
	var change statusChange
	var told []int64
	d := deed{subject: strconv.FormatInt(id, 10)}
	err := s.logged(ctx, admin, &d, func(tx pgx.Tx) (bool, error) {
		report, err := moderation.Take(ctx, tx, id)
		d.account = report.AuthorID
		switch {
		case err != nil || report.Outcome == outcome:
			return false, err
		case outcome == "":
			d.action, err = undoings[report.Outcome], moderation.Reopen(ctx, tx, id)
		case report.Outcome == "":
			report.Outcome = outcome
			d.action, err = settlings[outcome], moderation.SettleAll(ctx, tx, report.Target(), outcome, s.now())
		default:
			err = fault.Field("", "admin.settled_already")
		}
		if err == nil {
			change, err = s.enforce(ctx, tx, report, outcome != "")
		}
		if err == nil {
			told, err = notify.ToldOf(ctx, tx, report.Evidence.RecordID)
		}
		return true, err
	})
	if err != nil {
		return err
	}
	s.parts.Records.Changed()
	s.parts.Inbox.Changed(ctx, told...)
	return s.statusChanged(ctx, change)
}

// enforce puts a report's outcome in force, or lifts it. What has been deleted since needs neither.
func (s *Service) enforce(ctx context.Context, tx pgx.Tx, report moderation.Report, inForce bool) (change statusChange, err error) {
	switch report.Outcome {
	case moderation.Suspended:
		if change, err = setSuspended(ctx, tx, report.AuthorID, inForce); fault.Is(err, fault.NotFound) {
			return statusChange{}, nil
		}
	case moderation.Hidden:
		var changed bool
		if changed, err = moderation.SetHidden(ctx, tx, report.Target(), inForce); changed && inForce {
			_, err = s.parts.Inbox.Send(ctx, tx, hiddenEvent(report))
		}
	}
	return change, err
}

func hiddenEvent(report moderation.Report) notify.Event {
	if report.Kind == moderation.Comment {
		return notify.Event{To: report.AuthorID, Kind: notify.CommentHidden, Record: report.Evidence.RecordID, Comment: report.TargetID}
	}
	return notify.Event{To: report.AuthorID, Kind: notify.RecordHidden, Record: report.TargetID}
}

// Picture opens a picture that a report captured, whoever may see it now.
func (s *Service) Picture(ctx context.Context, reportID int64, name string) (photo.File, error) {
	if err := s.parts.Reports.RequirePicture(ctx, reportID, name); err != nil {
		return photo.File{}, err
	}
	return s.parts.Photos.OpenEvidence(ctx, name)
}
