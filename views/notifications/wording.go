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
	if e.OfClub() {
		return clubHeadline(words, e)
	}
	if e.People > 1 {
		return words.With("notification.reactions", args)
	}
	return words.With("notification."+string(e.Kind), args)
}

func clubHeadline(words *messages.Catalogue, e notification.Entry) string {
	id := "club_news." + e.Reason
	if e.People > 1 && words.Has(id+"_many") {
		id += "_many"
	}
	return words.With(id, messages.Args{Name: e.Actor.Name, Value: e.Club})
}

// clubPath leads to what club news is about.
func clubPath(e notification.Entry) string {
	switch path := ui.ClubPath(e.ClubID); {
	case e.ChallengeID != 0:
		return ui.ChallengePath(e.ChallengeID)
	case e.RecordID != 0 && e.People == 1:
		return ui.RecordPath(e.RecordID)
	case e.Reason == notification.Shared:
		return path + "/feed"
	case e.Reason == notification.Asked:
		return path + "/requests"
	case e.Reason == notification.Joined:
		return path + "/members"
	case e.Kind == notification.ClubWord:
		return ui.ClubsPath
	default:
		return path
	}
}

func entryPath(e notification.Entry) string {
	switch {
	case e.Kind == notification.BackupFailed:
		return "/admin/jobs"
	case e.Kind == notification.ReportFiled:
		return "/admin/reports"
	case e.Kind == notification.ResetAsked:
		return ui.Query("/admin/accounts", "q", e.Actor.Username)
	case e.Kind == notification.ReportSettled:
		return ui.ReportsPath
	case e.OfClub():
		return clubPath(e)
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

// PushMessage words a push as the inbox does. It quotes a comment or a club's notice, but never a note.
func PushMessage(n push.Notice) push.Message {
	words, e := messages.In(n.To.Viewer.Language), n.Entry
	if e.Kind == push.Test {
		return push.Message{Title: words.T("push.test_title"), Body: words.T("push.test_body"), Path: ui.PushPath}
	}
	m := push.Message{Title: headline(words, e), Path: entryPath(e)}
	if e.CommentID != 0 || e.ClubID != 0 && e.RecordID == 0 {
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
