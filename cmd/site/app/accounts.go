package app

import (
	"time"

	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/auth"
	"pastime/internal/erase"
	"pastime/internal/platform/mail"
	"pastime/internal/settings"
	"pastime/views/messages"
)

// wireAccounts builds what acts on a whole account: signing in to it, moving it, and deleting it.
func (a *App) wireAccounts() {
	a.Settings = settings.New(a.DB, a.Accounts, a.Hobbies, a.Photos, a.Now)
	a.Mailer = account.NewMailer(a.Accounts, a.Jobs, a.Mail, a.linkMail)
	a.Archive = archive.New(a.DB, a.Jobs, a.Accounts, a.Hobbies, a.Records, a.Photos, a.Quota, a.Notifications, a.Push, a.Limiter, a.Reminders.Put, a.Now)
	a.nightly("import-prune", 25*time.Minute, a.Archive.Prune)
	a.Erase = erase.New(a.DB, a.Jobs, a.Accounts, a.Now, a.Photos.Erase, a.Coach.Erase, a.Search.Erase, a.Keywords.Erase, a.Views.Erase)
	parts := auth.Parts{Accounts: a.Accounts, Mailer: a.Mailer, Erase: a.Erase, Notifications: a.Notifications, Limiter: a.Limiter, Redis: a.Redis}
	a.Auth = auth.New(parts, a.Config, a.Now, a.Log)
}

func (a *App) linkMail(link account.Link) mail.Message {
	words := messages.In(link.To.Language)
	return mail.Message{
		Subject: words.Named(string(link.Kind)+".subject", a.About.Heading().Name()),
		Body:    words.With(string(link.Kind)+".body", messages.Args{Name: link.To.Username, Value: a.Config.URL + link.Path}),
	}
}
