package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"pastime/internal/platform/redisrig"
)

// held is how long a fault that is lifted again lasts: longer than either instance's time-out.
const held = 2500 * time.Millisecond

// fault is one way to break the stage. The time to recover runs from when inject returns.
type fault struct {
	name    string
	needs   topology
	prepare func(*stage, context.Context) error // if set, runs before the changes that old data would undo
	inject  func(*stage, context.Context) error
}

var faults = []fault{
	{name: "kill -9 of a site", inject: (*stage).killSite},
	{name: "FLUSHALL", inject: (*stage).flush},
	{name: "Redis from an old snapshot", prepare: (*stage).snapshot, inject: (*stage).restartRedis},
	{name: "paused Redis", inject: (*stage).pause},
	{name: "eviction under maxmemory", inject: (*stage).evict},
	{name: "PostgreSQL crash", inject: (*stage).crashPostgres},
	{name: "Sentinel failover", needs: sentinel, inject: (*stage).killMaster},
	{name: "loss of a Cluster master", needs: cluster, inject: (*stage).killMaster},
}

func (s *stage) killSite(context.Context) error {
	s.sites[0].process.Kill()
	return s.spawn(&s.sites[0], "site1.log")
}

func (s *stage) flush(ctx context.Context) error { return s.group.Masters[0].Admin.FlushAll(ctx).Err() }

func (s *stage) snapshot(ctx context.Context) error { return s.group.Masters[0].Admin.Save(ctx).Err() }

func (s *stage) restartRedis(ctx context.Context) error {
	s.group.Masters[0].Kill()
	return s.group.Masters[0].Start(ctx)
}

func (s *stage) pause(context.Context) error {
	if err := s.group.Masters[0].Pause(); err != nil {
		return err
	}
	time.Sleep(held)
	return s.group.Masters[0].Resume()
}

// evict leaves little room and keeps filling it, so that the site's keys go at random.
func (s *stage) evict(ctx context.Context) error {
	admin := s.group.Masters[0].Admin
	used, err := strconv.Atoi(admin.InfoMap(ctx, "memory").Item("Memory", "used_memory"))
	if err != nil {
		return err
	}
	if err := admin.Do(ctx, "config", "set", "maxmemory-policy", "allkeys-random", "maxmemory", used+200_000).Err(); err != nil {
		return err
	}
	filler := strings.Repeat("x", 20_000)
	for i, end := 0, time.Now().Add(held); time.Now().Before(end); i++ {
		admin.Set(ctx, "filler:"+strconv.Itoa(i), filler, time.Minute) // It may be refused, like anything else now.
		time.Sleep(20 * time.Millisecond)
	}
	if admin.InfoMap(ctx, "stats").Item("Stats", "evicted_keys") == "0" {
		return errors.New("nothing was evicted")
	}
	return admin.ConfigSet(ctx, "maxmemory", "0").Err()
}

// crashPostgres kills the stage's own postmaster. Its supervisor starts it again, through crash recovery.
func (s *stage) crashPostgres(context.Context) error {
	lines, err := os.ReadFile(filepath.Join(s.dir, "postgres", "data", "postmaster.pid"))
	if err != nil {
		return err
	}
	first, _, _ := strings.Cut(string(lines), "\n")
	pid, err := strconv.Atoi(first)
	if err != nil {
		return err
	}
	return syscall.Kill(pid, syscall.SIGKILL)
}

// killMaster picks the master with the most keys, and leaves it dead.
func (s *stage) killMaster(ctx context.Context) error {
	var victim *redisrig.Server
	most := int64(-1)
	for _, master := range s.group.Masters {
		if keys := master.Admin.DBSize(ctx).Val(); keys > most {
			victim, most = master, keys
		}
	}
	victim.Kill()
	return nil
}
