package admin

import (
	"context"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/moderation"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

var (
	settlings = map[moderation.Outcome]Action{moderation.Dismissed: Dismiss, moderation.Hidden: Hide, moderation.Suspended: Suspend}
	undoings  = map[moderation.Outcome]Action{moderation.Hidden: Unhide, moderation.Suspended: Restore}
)

// Settle carries out an outcome, which settles every open report of the same target. The reporters are told,
// and so is the author of what is hidden.
func (s *Service) Settle(ctx context.Context, by account.Viewer, id int64, outcome moderation.Outcome) (err error) {
	defer fault.Wrap(&err, "settle a report")
	if err := fault.OneOf("", &outcome, moderation.Outcomes); err != nil {
		return err
	}
	return s.changeReport(ctx, by, id, outcome)
}

// Undo takes back what settling a report did, and returns it to the queue.
func (s *Service) Undo(ctx context.Context, by account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "reopen a report")
	return s.changeReport(ctx, by, id, "")
}

func (s *Service) changeReport(ctx context.Context, by account.Viewer, id int64, outcome moderation.Outcome) error {
	entry := auditEntry{subject: strconv.FormatInt(id, 10)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) {
		report, err := moderation.Take(ctx, tx, id)
		entry.account = report.AuthorID
		switch {
		case err != nil || report.Outcome == outcome:
			return false, err
		case report.Outcome == moderation.Withdrawn:
			err = fault.Field("", "admin.withdrawn")
		case outcome == "":
			entry.action = either(report.InForce(), undoings[report.Outcome], Reopen)
			err = s.parts.Reports.Reopen(ctx, tx, id)
		case report.Outcome == "" && report.Kind == moderation.Club && !report.Allows(outcome):
			err = fault.Field("", "error.not_a_choice")
		case report.Outcome == "":
			report.Outcome, entry.action = outcome, settlings[outcome]
			err = s.settleAll(ctx, tx, by, report)
		default:
			err = fault.Field("", "admin.settled_already")
		}
		if err != nil {
			return false, err
		}
		if report.Kind == moderation.Club && (entry.action == Hide || entry.action == Unhide) {
			entry = auditEntry{action: either(entry.action == Hide, CloseClub, OpenClub), subject: strconv.FormatInt(report.TargetID, 10)}
		}
		return true, s.enforce(ctx, tx, report, outcome != "")
	})
}

// settleAll gives a report's outcome to every open report of its target, and tells the reporters.
func (s *Service) settleAll(ctx context.Context, tx *postgres.Tx, by account.Viewer, report moderation.Report) error {
	settled, err := moderation.SettleAll(ctx, tx, report.Target(), report.Outcome, s.now())
	for _, one := range settled {
		if err == nil && one.Reporter != 0 && one.Reporter != by.ID {
			err = s.parts.Notifications.Revise(ctx, tx, notification.Event{To: one.Reporter, Kind: notification.ReportSettled, Report: one.ID, Reason: string(report.Outcome)})
		}
	}
	if err != nil {
		return err
	}
	return s.parts.Notifications.QueueChanged(ctx, tx)
}

// enforce puts a report's outcome in force, or lifts it. What has been deleted since needs neither.
func (s *Service) enforce(ctx context.Context, tx *postgres.Tx, report moderation.Report, inForce bool) error {
	switch report.Outcome {
	case moderation.Suspended:
		if _, err := s.setSuspended(ctx, tx, report.AuthorID, inForce); !fault.Is(err, fault.NotFound) {
			return err
		}
	case moderation.Hidden:
		if report.Kind == moderation.Club {
			_, err := s.parts.Clubs.SetClosed(ctx, tx, report.TargetID, inForce)
			return fault.UnlessGone(err)
		}
		return s.setHidden(ctx, tx, report, inForce)
	}
	return nil
}

// setHidden tells the author each time, in place of what they were told before.
func (s *Service) setHidden(ctx context.Context, tx *postgres.Tx, report moderation.Report, hidden bool) error {
	changed, err := s.parts.Reports.SetHidden(ctx, tx, report, hidden)
	for _, id := range changed {
		e, hid, showed := notification.Event{To: report.AuthorID, Record: id}, notification.RecordHidden, notification.RecordShown
		if report.Kind == moderation.Comment {
			e.Record, e.Comment, hid, showed = report.Evidence.RecordID, id, notification.CommentHidden, notification.CommentShown
		}
		e.Kind, e.Reason = either(hidden, hid, showed), either(hidden, string(report.Reason), "")
		if err := s.parts.Notifications.Revise(ctx, tx, e, hid, showed); err != nil {
			return err
		}
	}
	return err
}

// Picture opens a picture that a report captured, whoever may see it now.
func (s *Service) Picture(ctx context.Context, reportID int64, name string, size photo.Size) (_ photo.File, err error) {
	defer fault.Wrap(&err, "open a report's picture")
	if err := s.parts.Reports.RequirePicture(ctx, reportID, name); err != nil {
		return photo.File{}, err
	}
	return s.parts.Photos.OpenNamed(ctx, name, size)
}
