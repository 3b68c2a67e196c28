package app

import (
	"context"
	"errors"
	"time"

	"pastime/internal/feed"
	"pastime/internal/keyword"
	"pastime/internal/platform/counter"
	"pastime/internal/platform/jobs"
	"pastime/internal/search"
)

// wireDiscovery builds the feeds, search and the counts of views and keywords.
func (a *App) wireDiscovery() {
	calendar := a.Config.Calendar()
	finds := func(ctx context.Context, keyword string) (bool, error) { return a.Search.Finds(ctx, keyword) } // Each needs the other.
	a.Keywords = keyword.New(a.DB, a.Redis, finds, calendar, a.Now, a.Log)
	a.Search = search.New(a.DB, a.Redis, search.Sources{Accounts: a.Accounts, Hobbies: a.Hobbies, Cards: a.Cards, Clubs: a.Clubs, Keywords: a.Keywords}, calendar, a.Now, a.Log)
	a.Feed = feed.New(a.DB, a.Redis, feed.Sources{Cards: a.Cards, Ranking: a.Ranking, Views: a.Views}, a.Events, a.Now)

	a.Jobs.Schedule(jobs.Scheduled{Name: "views", Schedule: jobs.Every(time.Minute), Run: func(ctx context.Context) error {
		return errors.Join(a.Views.Counter.Save(ctx), a.Keywords.Counter.Save(ctx))
	}})
	a.Jobs.Schedule(jobs.Scheduled{Name: "keywords", Schedule: jobs.Every(10 * time.Minute), Run: func(ctx context.Context) error {
		return errors.Join(a.Keywords.Publish(ctx), a.Search.Prune(ctx))
	}})
	a.nightly("close-day", 0, func(ctx context.Context) error {
		return counter.CloseDays(ctx, a.DB, a.Views.Today(), a.Now(), a.Views.Counter, a.Keywords.Counter)
	})
}
