// Package app wires the site's parts together. The commands and the tests share it.
package app

import (
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/session"
	"pastime/internal/progress"
	"pastime/internal/rank"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/search"
	"pastime/web"
)

// Platform is what the services stand on.
type Platform struct {
	Config config.Config
	DB     *pgxpool.Pool
	Redis  *rediskey.Redis
	Now    day.Clock
	Log    *slog.Logger
}

// App is one process's services.
type App struct {
	Platform
	web.Services
	Jobs    *jobs.Queue
	Ranking *rank.Service
}

// New builds the services, from the lowest up. It starts nothing.
func New(p Platform) (a *App, err error) {
	a = &App{Platform: p}
	if a.Jobs, err = jobs.New(p.DB, p.Now, p.Log); err != nil {
		return nil, err
	}
	a.Sessions = session.NewStore(p.Redis, p.Now, p.Config.Secure())
	a.Limiter = ratelimit.New(p.Redis, p.Config.RateLimits == "on")
	a.Accounts = account.New(p.DB, p.Redis, a.Sessions, p.Now, p.Log)
	a.Ranking = rank.New(p.DB, p.Redis, p.Now, p.Log)
	a.Hobbies = hobby.New(p.DB, p.Redis, p.Now, p.Log)
	a.Records = record.New(p.DB, a.Hobbies, a.Ranking, p.Now)
	a.Reactions = reaction.New(p.DB, p.Redis, a.Ranking, p.Now, p.Log)
	a.Progress = progress.New(p.DB, a.Hobbies, p.Now)
	a.Feed = feed.New(p.DB, p.Redis, a.Records, a.Ranking, p.Now)
	a.Search = search.New(p.DB, a.Records)
	a.schedule()
	return a, nil
}

func (a *App) schedule() {
	a.Jobs.Schedule(jobs.Scheduled{
		Name: "ranking-audit", Schedule: jobs.Daily(a.Config.Calendar(), 5*time.Minute), Run: a.Ranking.Audit,
	})
}
