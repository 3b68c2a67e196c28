// Package account owns people's accounts, the ways in to them, and the devices that they are signed in on.
package account

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"pastime/internal/platform/argon"
	"pastime/internal/platform/cache"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/session"
)

// Languages are the languages that the site speaks. The first is the default.
var Languages = []string{"en", "ko"}

// Viewer is the person behind a request, with what every page needs. The zero Viewer is signed out.
type Viewer struct {
	ID        int64
	Username  string
	Name      string
	Timezone  string
	DayStart  int
	WeekStart time.Weekday
	Language  string
	Theme     string
	Admin     bool // for display only: this copy may be ten minutes old
	InClub    bool // only a hint, which spares everyone else the queries about clubs
}

// SignedIn reports whether the viewer has an account.
func (v Viewer) SignedIn() bool { return v.ID != 0 }

// Is reports whether a username, however it is spelled, is the viewer's.
func (v Viewer) Is(username string) bool {
	return v.SignedIn() && UsernameKey(username) == UsernameKey(v.Username)
}

// Calendar returns how the viewer divides time into days.
func (v Viewer) Calendar() day.Calendar {
	zone, err := day.Zone(cmp.Or(v.Timezone, "UTC")) // A signed-out viewer has no zone.
	if err != nil {
		zone = time.UTC
	}
	return day.Calendar{Zone: zone, StartHour: v.DayStart}
}

// Service manages accounts.
type Service struct {
	db       *postgres.Pool
	sessions *session.Store
	events   *event.Bus
	now      day.Clock
	log      *slog.Logger
	hasher   *argon.Hasher
	viewers  *mirror.Hash[int64, Viewer]
	authors  *cache.Cache[int64, Author]
}

// New returns the service.
func New(db *postgres.Pool, r *rediskey.Redis, sessions *session.Store, events *event.Bus, now day.Clock, log *slog.Logger) *Service {
	s := &Service{db: db, sessions: sessions, events: events, now: now, log: log, hasher: argon.NewHasher(), authors: cache.New[int64, Author](now)}
	s.viewers = mirror.NewHash(r, rediskey.Viewer, rediskey.ID, log, s.selectViewer)
	events.Clubs.Subscribe(func(_ context.Context, tx *postgres.Tx, accounts []int64) error {
		tx.AfterCommit(func(ctx context.Context) { s.viewers.Drop(ctx, accounts...) })
		return nil
	})
	return s
}

// Viewer returns an active account.
func (s *Service) Viewer(ctx context.Context, id int64) (_ Viewer, err error) {
	defer fault.Wrap(&err, "read an account")
	return s.QueueViewer(ctx, new(mirror.Pipeline), id)()
}

// QueueViewer is Viewer as part of a pipeline.
func (s *Service) QueueViewer(ctx context.Context, p *mirror.Pipeline, id int64) mirror.Result[Viewer] {
	return s.viewers.Queue(ctx, p, id)
}

// dropCopies drops the copies of an account's row once tx commits.
func (s *Service) dropCopies(tx *postgres.Tx, id int64) {
	tx.AfterCommit(func(ctx context.Context) {
		s.viewers.Drop(ctx, id)
		s.authors.Drop(id)
	})
}
