package app

import (
	"context"
	"errors"
	"time"

	"pastime/internal/bookmark"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/comment"
	"pastime/internal/frame"
	"pastime/internal/moderation"
	"pastime/internal/notification"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/mail"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/relation"
	"pastime/internal/reminder"
	"pastime/internal/review"
	"pastime/internal/viewcount"
	"pastime/views/messages"
	"pastime/views/ui"
)

// wirePeople builds the records, and what people do with them and with each other.
func (a *App) wirePeople() {
	a.Notifications = notification.New(a.DB, a.Redis, a.Accounts, a.Events, a.Jobs, a.Now, a.Log)
	a.Frames = frame.New(a.Accounts, a.Hobbies, a.Notifications, a.Now)
	a.Records = record.New(a.DB, a.Hobbies, a.Photos, a.Notifications, a.Events, a.Now)
	a.Relations = relation.New(a.DB, a.Redis, a.Accounts, a.Notifications, a.Events, a.Now, a.Log)
	a.Reactions = reaction.New(a.DB, a.Redis, a.Ranking, a.Notifications, a.Events, a.Now, a.Log)
	a.Comments = comment.New(a.DB, a.Accounts, a.Notifications, a.Events, a.Now)
	a.Clubs = club.New(a.DB, club.Parts{Hobbies: a.Hobbies, Records: a.Records, Photos: a.Photos, Notifications: a.Notifications}, a.Events, a.Now, a.Log)
	a.Challenges = challenge.New(a.DB, a.Clubs, a.Notifications, a.Events, a.Now)
	a.Views = viewcount.New(a.DB, a.Redis, a.Config.Calendar(), a.Now, a.Log)
	a.Cards = card.New(a.DB, card.Sources{Reactions: a.Reactions, Relations: a.Relations, Comments: a.Comments, Views: a.Views}, a.Events, a.Now)
	a.Reviews = review.New(a.DB, a.Cards, a.Now)
	a.Bookmarks = bookmark.New(a.DB, a.Cards, a.Now)
	a.Reports = moderation.New(a.DB, a.Records, a.Comments, a.Relations, a.Notifications, a.Events, a.Now)
	post := reminder.Post{Sender: a.Mail, Write: a.reminderMail}
	a.Reminders = reminder.New(a.DB, a.Accounts, a.Progress, a.Notifications, post, a.Now)

	a.loops = append(a.loops, a.Notifications.Run, a.Clubs.Run)
	// A reminder's time, in any zone, is on a quarter of an hour.
	a.Jobs.Schedule(jobs.Scheduled{Name: "reminders", Schedule: jobs.Every(15 * time.Minute), Run: func(ctx context.Context) error {
		return errors.Join(a.Reminders.SendDue(ctx), a.Notifications.DeliverReactions(ctx), a.Clubs.CatchUpAll(ctx)) // The last two follow a crash.
	}})
	a.nightly("inbox-prune", 25*time.Minute, a.Notifications.Prune)
	a.nightly("report-purge", 30*time.Minute, a.Reports.Purge)
}

func (a *App) reminderMail(letter reminder.Letter) mail.Message {
	words, hobby := messages.In(letter.Language), a.Config.URL+ui.HobbyPath(letter.HobbyID)
	unsubscribe := a.Config.URL + ui.UnsubscribePath(letter.Unsubscribe)
	return mail.Message{
		Unsubscribe: unsubscribe,
		Subject:     words.Named("reminder.mail_subject", letter.Hobby),
		Body: words.With("reminder.mail_body", messages.Args{Name: letter.Hobby, Value: hobby}) + "\n\n" +
			words.With("reminder.mail_stop", messages.Args{Value: a.Config.URL + ui.ReminderPath(letter.HobbyID)}) + "\n" +
			words.With("unsubscribe.mail", messages.Args{Value: unsubscribe}) + "\n",
	}
}
