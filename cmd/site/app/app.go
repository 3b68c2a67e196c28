// Package app wires the site's parts together. The commands and the tests share it.
package app

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"pastime/internal/about"
	"pastime/internal/account"
	"pastime/internal/admin"
	"pastime/internal/archive"
	"pastime/internal/auth"
	"pastime/internal/backup"
	"pastime/internal/bookmark"
	"pastime/internal/calendar"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/coach"
	"pastime/internal/comment"
	"pastime/internal/erase"
	"pastime/internal/feed"
	"pastime/internal/frame"
	"pastime/internal/hobby"
	"pastime/internal/keyword"
	"pastime/internal/moderation"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/mail"
	"pastime/internal/platform/picture"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/session"
	"pastime/internal/progress"
	"pastime/internal/push"
	"pastime/internal/rank"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/relation"
	"pastime/internal/reminder"
	"pastime/internal/review"
	"pastime/internal/search"
	"pastime/internal/settings"
	"pastime/internal/stats"
	"pastime/internal/storage"
	"pastime/internal/token"
	"pastime/internal/viewcount"
	"pastime/internal/webhook"
	"pastime/views/messages"
)

// Platform is what the services stand on.
type Platform struct {
	besideSite bool // another process runs the private database

	Config config.Config
	DB     *postgres.Pool
	Redis  *rediskey.Redis
	Now    day.Clock
	Log    *slog.Logger
}

// App is one process's services.
type App struct {
	Platform
	Events   *event.Bus
	Jobs     *jobs.Queue
	Sessions *session.Store
	Limiter  *ratelimit.Limiter
	Files    blob.Store
	Mail     *mail.Sender
	Backups  backup.Folder

	Accounts *account.Service
	Auth     *auth.Service
	Frames   *frame.Service
	Mailer   *account.Mailer
	Settings *settings.Service
	Erase    *erase.Service
	Archive  *archive.Service
	Photos   *photo.Service
	Quota    *storage.Quota

	Hobbies   *hobby.Service
	Records   *record.Service
	Cards     *card.Service
	Progress  *progress.Service
	Stats     *stats.Service
	Reviews   *review.Service
	Coach     *coach.Service
	Reminders *reminder.Service

	Reactions     *reaction.Service
	Relations     *relation.Service
	Comments      *comment.Service
	Bookmarks     *bookmark.Service
	Reports       *moderation.Service
	Notifications *notification.Service
	Push          *push.Service
	Clubs         *club.Service
	Challenges    *challenge.Service

	Tokens    *token.Service
	Calendars *calendar.Service
	Webhooks  *webhook.Service

	Ranking  *rank.Service
	Feed     *feed.Service
	Search   *search.Service
	Keywords *keyword.Service
	Views    *viewcount.Service

	About         *about.Service
	Admin         *admin.Service
	RankingChecks *rank.Checks

	loops []func(context.Context) // each runs for as long as the site does
}

// New builds the services, from the lowest up. It starts nothing.
func New(p Platform) (*App, error) {
	a := &App{Platform: p, Events: new(event.Bus)}
	if err := a.wirePlatform(); err != nil {
		return nil, err
	}
	a.wireHobbies()
	a.wirePeople()
	a.wireDiscovery()
	if err := a.wireCoach(); err != nil {
		return nil, err
	}
	if err := a.wireConnections(); err != nil {
		return nil, err
	}
	a.wireAccounts()
	if err := a.wireBackups(); err != nil {
		return nil, err
	}
	a.wireAdmin()
	return a, nil
}

func (a *App) wirePlatform() (err error) {
	a.Sessions = session.NewStore(a.Redis, a.Now, a.Config.Secure())
	a.Limiter = ratelimit.New(a.Redis, a.Config.RateLimits == "on")
	if a.Jobs, err = jobs.New(a.DB, a.Now, a.Log); err != nil {
		return err
	}
	if a.Mail, err = mail.New(a.Config.SMTPURL, a.Config.MailFrom, a.Config.URL); err != nil {
		return err
	}
	a.Files, err = a.photoStore()
	return err
}

func (a *App) wireHobbies() {
	a.Accounts = account.New(a.DB, a.Redis, a.Sessions, a.Events, a.Now, a.Log)
	a.Ranking = rank.New(a.DB, a.Redis, a.Events, a.Now, a.Log)
	a.Progress = progress.New(a.DB, a.Now)
	a.Stats = stats.New(a.DB, a.Now)
	a.Hobbies = hobby.New(a.DB, a.Redis, a.Events, a.Progress.KeepBests, categoryName, a.Now, a.Log)
	a.Quota = storage.NewQuota(a.DB, int64(a.Config.StorageQuota), a.uploadDir())
	a.Photos = photo.New(a.DB, a.Files, a.Quota, picture.NewProcessor(int64(a.Config.PhotoMemory)), a.Now)
	a.loops = append(a.loops, a.Ranking.Run)
	a.nightly("photo-sweep", 30*time.Minute, a.Photos.Sweep)
	a.nightly("ranking-audit", 5*time.Minute, a.Ranking.Audit)
}

func categoryName(language string, c hobby.Category) string {
	return messages.In(language).T("category." + string(c))
}

// wireAdmin comes last, as an admin can run any job that has been scheduled.
func (a *App) wireAdmin() {
	a.Jobs.WorkRequests()
	a.About = about.New(a.DB, a.Now)
	a.loops = append(a.loops, a.About.Run)
	a.RankingChecks = rank.NewChecks(a.Ranking, a.Jobs)
	a.Admin = admin.New(a.DB, admin.Parts{
		Accounts: a.Accounts, Clubs: a.Clubs, Reports: a.Reports, Notifications: a.Notifications, Keywords: a.Keywords,
		Ranking: a.Ranking, Checks: a.RankingChecks, Jobs: a.Jobs, Photos: a.Photos, About: a.About,
	}, a.Now)
}

// nightly schedules a job for some time after the site's midnight.
func (a *App) nightly(name string, after time.Duration, run func(context.Context) error) {
	a.Jobs.Schedule(jobs.Scheduled{Name: name, Schedule: jobs.Daily(a.Config.Calendar(), after), Run: func(ctx context.Context) error {
		defer debug.FreeOSMemory() // An idle site would otherwise keep a large job's memory for minutes.
		return run(ctx)
	}})
}
