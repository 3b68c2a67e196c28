// Package local runs a private PostgreSQL and Redis on unix sockets under a
// data folder, so that the site needs no set-up. The servers are restarted
// when they die and never outlive the process that started them.
//
// docs/operator/private-servers.md describes the folder, its locks and the limits.
package local

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"
)

// Options says which private servers to run, and where.
type Options struct {
	Dir      string       // the data folder, created if missing
	Postgres bool         // run a private PostgreSQL
	Redis    bool         // run a private Redis or Valkey
	Scratch  bool         // throw-away data for tests: no fsync, more connections
	Log      *slog.Logger // nil discards
}

// Servers is a hold on the private servers of one data folder. Its URLs are
// good until Close, and empty for a server that was not asked for.
type Servers struct {
	DatabaseURL string // for pgxpool.ParseConfig; a superuser
	RedisURL    string // for redis.ParseURL; denied KEYS, FLUSHALL and FLUSHDB
	Joined      bool   // another process runs them

	redisAdminURL string
	options       Options
	programDirs   []string
	timeout       time.Duration // how long to wait for the folder's locks
	folder        *folder
	servers       []server
	cleanups      []func() error
}

// Start runs the servers for a site, which owns the folder until Close: a
// second site is refused. It waits up to 15 seconds for servers that are still
// stopping or that a command holds. ctx bounds the start only.
func Start(ctx context.Context, o Options) (*Servers, error) {
	s := newServers(o)
	return s.open(ctx, s.own)
}

// Join gives a one-off command the servers that already run in the folder, or
// starts them until Close if there are none. ctx bounds the start only.
func Join(ctx context.Context, o Options) (*Servers, error) {
	s := newServers(o)
	return s.open(ctx, s.share)
}

// RedisAdminURL connects as a Redis user without restrictions, for tests that
// break a server of their own.
func (s *Servers) RedisAdminURL() string { return s.redisAdminURL }

// Close stops the servers that s started and waits until they are gone. A
// command first waits for the commands that joined it. Closing again does nothing.
func (s *Servers) Close() error {
	var err error
	for _, cleanup := range slices.Backward(s.cleanups) {
		err = errors.Join(err, cleanup())
	}
	s.cleanups = nil
	return err
}

func (s *Servers) onClose(cleanup func() error) {
	s.cleanups = append(s.cleanups, cleanup)
}

func newServers(o Options) *Servers {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	return &Servers{options: o, programDirs: programDirs(), timeout: 15 * time.Second}
}

// open works out the URLs, then has claim put running servers behind them.
func (s *Servers) open(ctx context.Context, claim func(context.Context) error) (*Servers, error) {
	if !s.options.Postgres && !s.options.Redis {
		return s, nil
	}
	err := s.locate()
	if err == nil {
		err = claim(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("private servers in %s: %w", s.options.Dir, errors.Join(err, s.Close()))
	}
	return s, nil
}

func (s *Servers) locate() (err error) {
	if s.folder, err = openFolder(s.options.Dir); err != nil {
		return err
	}
	s.onClose(s.folder.root.Close)

	dir, release, err := shortName(s.folder.path)
	if err != nil {
		return fmt.Errorf("find a short name for the sockets: %w", err)
	}
	s.onClose(release)

	if s.options.Postgres {
		s.DatabaseURL = postgresURL(dir)
		s.servers = append(s.servers, postgresServer(dir))
	}
	if s.options.Redis {
		s.RedisURL, s.redisAdminURL = redisURLs(dir)
		s.servers = append(s.servers, redisServer(dir))
	}
	return nil
}
