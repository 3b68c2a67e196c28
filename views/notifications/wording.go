package notifications

import (
	"pastime/internal/notification"
	"pastime/internal/platform/text"
	"pastime/internal/push"
	"pastime/views/messages"
	"pastime/views/ui"
)

func headline(words *messages.Catalogue, e notification.Entry) string {
	args := messages.Args{Name: e.Actor.Name, Value: e.Hobby, N: e.People}
	if e.People > 1 {
		return words.With("notification.reactions", args)
	}
	return words.With("notification."+string(e.Kind), args)
}

func entryPath(e notification.Entry) string {
	switch {
	case e.Kind == notification.BackupFailed:
		return "/admin/jobs"
	case e.Kind == notification.ReportSettled:
		return ui.ReportsPath
	case e.OutOfSight:
		return ui.NotificationsPath
	case e.CommentID != 0:
		return ui.CommentPath(e.CommentID)
	case e.RecordID != 0:
		return ui.RecordPath(e.RecordID)
	case e.HobbyID != 0:
		return ui.HobbyPath(e.HobbyID)
	}
	return ui.PersonPath(e.Actor.Username)
}

// PushMessage words a push as the inbox does. It quotes a comment, but never the person's own note.
func PushMessage(n push.Notice) push.Message {
	words, e := messages.In(n.To.Viewer.Language), n.Entry
	if e.Kind == push.Test {
		return push.Message{Title: words.T("push.test_title"), Body: words.T("push.test_body"), Path: ui.PushPath}
	}
	m := push.Message{Title: headline(words, e), Path: entryPath(e)}
	if e.CommentID != 0 {
		m.Body = text.Glimpse(e.Text, 120)
	}
	if e.Kind == notification.Reminder {
		m.Body, m.Record = words.T("push.reminder_body"), &push.Action{
			Label: words.T("tile.record_short"), Waiting: words.T("queue.kept"),
			Account: n.To.Viewer.ID, Hobby: e.Hobby, Path: ui.DayPath(e.HobbyID, n.Day),
		}
	}
	return m
}
