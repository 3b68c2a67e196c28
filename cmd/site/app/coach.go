package app

import (
	"time"

	"github.com/riverqueue/river"

	"pastime/internal/coach"
	"pastime/internal/platform/jobs"
)

func (a *App) wireCoach() error {
	c := a.Config
	source, err := coach.NewSource(c.Model(), a.Now)
	if err != nil {
		return err
	}
	limits := coach.Limits{PerHobby: c.AIQuota, PerAccount: c.AIAccountCeiling, PerSite: c.AISiteCeiling}
	a.Coach = coach.New(a.DB, a.Redis, a.Accounts, a.Hobbies, a.Notifications, a.Jobs, a.Events, source, limits, c.Calendar(), a.Now, a.Log)
	a.nightly("coach-prune", 20*time.Minute, a.Coach.Prune)
	summaries := jobs.Apart{Workers: 1} // Without a model there are only jobs that were left over.
	if a.Coach.HasModel() {
		summaries = jobs.Apart{Workers: min(c.AIConcurrency, river.QueueNumWorkersMax), Poll: time.Second}
	}
	return jobs.HandleApart(a.Jobs, summaries, a.Coach.WriteSummary)
}
