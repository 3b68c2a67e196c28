package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
)

type topology int

const (
	single topology = iota // One server plays both roles, so each fault hits both.
	sentinel
	cluster
)

// stage is the servers and the two sites on them.
type stage struct {
	dir, binary string
	postgres    *local.Servers
	rig         *redisrig.Rig
	group       *redisrig.Group
	sites       [2]site
	receiver    *receiver

	db    *postgres.Pool  // for the checks
	redis *rediskey.Redis // likewise
}

type site struct {
	addr    string
	process *redisrig.Process
}

func (s *stage) open(ctx context.Context, layout topology) (err error) {
	s.rig, s.receiver = redisrig.New(s.dir), newReceiver()
	if s.postgres, err = local.Start(ctx, local.Options{Dir: s.dir, Postgres: true}); err != nil {
		return err
	}
	if s.group, err = s.startRedis(ctx, layout); err != nil {
		return err
	}
	// Both start on the empty database at once, as instances of a new deployment do.
	if err := s.startSites(ctx); err != nil {
		return err
	}
	if s.db, err = postgres.Open(ctx, s.postgres.DatabaseURL); err != nil {
		return err
	}
	id, err := postgres.SiteID(ctx, s.db)
	if err == nil {
		s.redis, err = rediskey.Open(ctx, id, s.group.URL, "")
	}
	if err != nil {
		return err
	}
	return s.redis.Cache.Ping(ctx).Err() // It learns a Cluster's nodes now, as the one that its URL names may be killed.
}

func (s *stage) startRedis(ctx context.Context, layout topology) (*redisrig.Group, error) {
	switch layout {
	case sentinel:
		return s.rig.Sentinel(ctx)
	case cluster:
		return s.rig.Cluster(ctx, 1)
	}
	server, err := s.rig.Single(ctx)
	if err != nil {
		return nil, err
	}
	return &redisrig.Group{URL: server.URL, Masters: []*redisrig.Server{server}}, nil
}

// startSites starts both sites, and waits until they are ready.
func (s *stage) startSites(ctx context.Context) error {
	for i := range s.sites {
		if err := s.spawn(&s.sites[i], fmt.Sprintf("site%d.log", i+1)); err != nil {
			return err
		}
	}
	return redisrig.Await(ctx, func() (err error) {
		for _, site := range s.sites {
			if answer := newBrowser().send(ctx, site.addr, http.MethodGet, "/readyz"); answer.status != http.StatusOK {
				err = fmt.Errorf("%s is not ready", site.addr)
			}
		}
		return err
	})
}

func (s *stage) spawn(site *site, logName string) error {
	if site.addr == "" {
		port, err := redisrig.FreePort()
		if err != nil {
			return err
		}
		site.addr = "127.0.0.1:" + port
	}
	log, err := os.OpenFile(filepath.Join(s.dir, logName), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	// Nothing is inherited, so the developer's own servers, bucket and model are out of reach.
	site.process, err = redisrig.Spawn(log, []string{
		"DATABASE_URL=" + s.postgres.DatabaseURL, "REDIS_URL=" + s.group.URL, "PASTIME_ADDR=" + site.addr,
		"PASTIME_DATA_DIR=" + s.dir, "PASTIME_RATE_LIMITS=off", fmt.Sprint("PASTIME_AI_QUOTA=", quota),
		"PASTIME_OUTBOUND_ALLOW=127.0.0.0/8",
	}, s.binary, "serve")
	return err
}

func (s *stage) close() (err error) {
	for _, site := range s.sites {
		if site.process != nil {
			site.process.Kill()
		}
	}
	if s.db != nil {
		s.db.Close()
	}
	if s.redis != nil {
		err = s.redis.Close()
	}
	s.rig.Close()
	s.receiver.Close()
	if s.postgres != nil {
		err = errors.Join(err, s.postgres.Close())
	}
	return err
}
