package doctor

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	nearlyFull = 90 // per cent
	slowShown  = 10
)

// Server is one master: the only one, or one of a Cluster's.
type Server struct {
	Address, Version string
	Memory, Limit    int64  // bytes; a Limit of 0 is none
	Policy           string // of eviction; empty if the server does not say
	Evicted          int64
	Persistence      string // a message id
	SaveFailed       bool
	Replica          bool // it is no master after all
	Replicas         int
	Hits, Misses     int64
	Slow             []SlowCommand // the latest first; none if SLOWLOG is refused
}

// SlowCommand is an entry of the slow log, without its arguments, which may be what someone searched for.
type SlowCommand struct {
	At      time.Time
	Took    time.Duration
	Command string
}

// HitRate returns the per cent of lookups that found their key.
func (s Server) HitRate() int { return int(100 * s.Hits / max(1, s.Hits+s.Misses)) }

// How a server keeps its data.
const (
	appendOnly = "doctor.kept_append_only"
	snapshots  = "doctor.kept_snapshots"
	notKept    = "doctor.kept_not"
	maybeKept  = "doctor.kept_unknown"
)

func describe(ctx context.Context, master *redis.Client) (Server, error) {
	text, err := master.Info(ctx).Result()
	if err != nil {
		return Server{}, err
	}
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	number := func(name string) int64 {
		n, _ := strconv.ParseInt(info[name], 10, 64) // A managed server leaves some out.
		return n
	}
	return Server{
		Address: address(master), Version: cmp.Or(info["valkey_version"], info["redis_version"]),
		Memory: number("used_memory"), Limit: number("maxmemory"), Policy: info["maxmemory_policy"], Evicted: number("evicted_keys"),
		Persistence: persistence(ctx, master, info["aof_enabled"]),
		SaveFailed:  info["aof_last_write_status"] == "err" || info["rdb_last_bgsave_status"] == "err",
		Replica:     info["role"] == "slave", Replicas: int(number("connected_slaves")),
		Hits: number("keyspace_hits"), Misses: number("keyspace_misses"), Slow: slowCommands(ctx, master),
	}, nil
}

func address(master *redis.Client) string {
	if addr := master.Options().Addr; addr != "FailoverClient" { // go-redis's name for whichever master Sentinel gives
		return addr
	}
	return "Sentinel"
}

// persistence needs CONFIG only to learn whether snapshots are scheduled, which INFO does not say.
func persistence(ctx context.Context, master *redis.Client, aofEnabled string) string {
	if aofEnabled == "1" {
		return appendOnly
	}
	switch schedule, told := master.ConfigGet(ctx, "save").Val()["save"]; {
	case !told:
		return maybeKept
	case schedule == "":
		return notKept
	}
	return snapshots
}

func slowCommands(ctx context.Context, master *redis.Client) (slow []SlowCommand) {
	for _, entry := range master.SlowLogGet(ctx, slowShown).Val() {
		if len(entry.Args) > 0 {
			slow = append(slow, SlowCommand{At: entry.Time, Took: entry.Duration, Command: strings.ToUpper(entry.Args[0])})
		}
	}
	return slow
}

// warnings judges a server by the roles that it plays.
func (in Instance) warnings(s Server) (findings []Finding) {
	evicts, used := s.Limit > 0 && s.Policy != "" && s.Policy != "noeviction", int(100*s.Memory/max(1, s.Limit))
	for _, rule := range []struct {
		applies bool
		Finding
	}{
		{s.Replica, Finding{Level: Failure, Message: "doctor.redis_replica"}},
		{s.SaveFailed, Finding{Level: Failure, Message: "doctor.redis_save_failed"}},
		{in.State && evicts, Finding{Level: Warning, Message: "doctor.redis_may_evict", Value: s.Policy}},
		{in.State && s.Limit == 0 && s.Policy != "" && s.Policy != "noeviction", Finding{Level: Warning, Message: "doctor.redis_would_evict", Value: s.Policy}},
		{in.State && s.Evicted > 0, Finding{Level: Warning, Message: "doctor.redis_has_evicted", N: int(s.Evicted)}},
		{in.State && s.Persistence == notKept, Finding{Level: Warning, Message: "doctor.redis_not_kept"}},
		{in.State && s.Persistence == snapshots, Finding{Level: Warning, Message: "doctor.redis_snapshots_only"}},
		{in.State && s.Persistence == maybeKept, Finding{Level: Warning, Message: "doctor.redis_kept_unknown"}},
		{!in.State && s.Limit == 0, Finding{Level: Warning, Message: "doctor.redis_no_limit"}},
		{!in.State && s.Policy == "noeviction", Finding{Level: Warning, Message: "doctor.redis_cannot_evict"}},
		{s.Limit > 0 && used >= nearlyFull && (in.State || !evicts), Finding{Level: Warning, Message: "doctor.redis_nearly_full", N: used}},
	} {
		if rule.Name = s.Address; rule.applies {
			findings = append(findings, rule.Finding)
		}
	}
	return findings
}
