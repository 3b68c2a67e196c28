// Package apptest gives a test the whole site on real servers, and short ways to set a scene.
package apptest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
)

// Site is the services of one process, with nothing running in the background.
type Site struct {
	*app.App
	Env *testenv.Env
	tb  testing.TB
}

// withoutEnvironment keeps a developer's own model, mail server and bucket out of the tests.
var withoutEnvironment = kong.PostBuild(func(k *kong.Kong) error {
	for _, flag := range k.Model.Flags {
		flag.Envs, flag.Tag.Envs = nil, nil
	}
	return nil
})

// New returns an empty site. Each change is applied to its settings.
func New(tb testing.TB, changes ...func(*config.Config)) *Site {
	tb.Helper()
	return On(tb, testenv.New(tb), changes...)
}

// On returns a site on env. Two sites on one env are two instances.
func On(tb testing.TB, env *testenv.Env, changes ...func(*config.Config)) *Site {
	tb.Helper()
	var settings config.Config
	require.NoError(tb, kong.ApplyDefaults(&settings, withoutEnvironment))
	settings.DataDir, settings.RateLimits = tb.TempDir(), "off"
	for _, change := range changes {
		change(&settings)
	}
	require.NoError(tb, settings.Complete())
	a, err := app.New(app.Platform{Config: settings, DB: env.DB, Redis: env.Redis, Now: env.Clock.Now, Log: env.Log})
	require.NoError(tb, err)
	return &Site{App: a, Env: env, tb: tb}
}

// Person makes an account in UTC. It has no password, as hashing one is slow on purpose.
func (s *Site) Person(username string) account.Viewer {
	s.tb.Helper()
	return s.PersonIn(username, "UTC", 0)
}

// PersonIn is Person for someone whose day starts at an hour in a zone.
func (s *Site) PersonIn(username, zone string, dayStart int) account.Viewer {
	s.tb.Helper()
	id, err := postgres.Value[int64](s.tb.Context(), s.DB, `
		INSERT INTO accounts (username, username_key, name, password_hash, timezone, day_start, language, created_at)
		VALUES ($1, $2, $1, '', $3, $4, 'en', $5) RETURNING id`,
		username, account.UsernameKey(username), zone, dayStart, s.Now())
	require.NoError(s.tb, err)
	require.NoError(s.tb, account.Index(s.tb.Context(), s.DB, id))
	viewer, err := s.Accounts.Viewer(s.tb.Context(), id)
	require.NoError(s.tb, err)
	return viewer
}

// Hobby starts a daily hobby.
func (s *Site) Hobby(owner account.Viewer, name string, audience hobby.Audience) int64 {
	s.tb.Helper()
	id, err := s.Hobbies.Create(s.tb.Context(), owner, hobby.Change{Name: &name, Audience: &audience})
	require.NoError(s.tb, err)
	return id
}

// Today returns the date for a person.
func (s *Site) Today(person account.Viewer) day.Date { return person.Calendar().Today(s.Now()) }

// Record records a day, and moves the clock a millisecond on so that records have an order in time.
func (s *Site) Record(owner account.Viewer, hobbyID int64, d day.Date, note string) int64 {
	s.tb.Helper()
	saved, err := s.Records.Save(s.tb.Context(), owner, hobbyID, d, record.Change{Note: &note})
	require.NoError(s.tb, err)
	s.Env.Clock.Add(time.Millisecond)
	return saved.ID
}

// React gives a record a heart from each person.
func (s *Site) React(recordID int64, people ...account.Viewer) {
	s.tb.Helper()
	for _, person := range people {
		require.NoError(s.tb, s.Reactions.Put(s.tb.Context(), person, recordID, nil))
	}
}

// Settle lets a second pass and does what a running site does in that time.
func (s *Site) Settle() {
	s.tb.Helper()
	s.Env.Clock.Add(time.Second)
	require.NoError(s.tb, s.Ranking.CatchUp(s.tb.Context()))
}

// RunInBackground does a running site's background work until the test ends, or calls stop.
func (s *Site) RunInBackground() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- s.Work(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(s.tb, <-stopped)
	})
	s.tb.Cleanup(stop)
	return stop
}
