package doctor

import (
	"context"
	"errors"
	"strings"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/outage"
	"pastime/internal/platform/rediskey"
)

// A count of keys reads about this many on each instance, so that looking costs little.
const (
	scanCalls = 30
	scanBatch = 1000
)

// Instance is a Redis deployment and the roles that it plays.
type Instance struct {
	Check             // the warnings, or one finding that all is well
	State, Cache bool // its roles
	Servers      []Server
	Keys         []FamilyCount // in the order of the key table
	Unlisted     int           // keys of this site that the table lacks
	Foreign      int           // keys of other sites, or of this one before a restore
	Partial      bool          // the scan stopped early, so the counts are of a sample
}

// FamilyCount is how many keys of a family were seen.
type FamilyCount struct {
	*rediskey.Family
	Keys int
}

// Instances describes the state instance and then the cache, or the one that is both. It only reads, and can do
// without CONFIG. What goes wrong becomes a finding.
func (s *Service) Instances(ctx context.Context) []Instance {
	if s.Redis.OneServer() {
		return []Instance{s.examine(ctx, s.Redis.State, Instance{Check: Check{Title: "doctor.redis_both"}, State: true, Cache: true})}
	}
	return []Instance{
		s.examine(ctx, s.Redis.State, Instance{Check: Check{Title: "doctor.redis_state"}, State: true}),
		s.examine(ctx, s.Redis.Cache, Instance{Check: Check{Title: "doctor.redis_cache"}, Cache: true}),
	}
}

func (s *Service) examine(ctx context.Context, client redis.UniversalClient, in Instance) Instance {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	masters, err := rediskey.Masters(ctx, client)
	if err != nil {
		in.Findings = failure(err)
		return in
	}
	counts := map[*rediskey.Family]int{}
	for _, master := range masters {
		server, err := describe(ctx, master)
		switch _, refused := errors.AsType[redis.Error](err); {
		case err == nil:
			in.Servers, in.Findings = append(in.Servers, server), append(in.Findings, in.warnings(server)...)
		case refused && !outage.Is(err):
			in.Findings = append(in.Findings, Finding{Level: Warning, Message: "doctor.redis_no_info"})
		default:
			in.Findings, in.Partial = append(in.Findings, failure(err)...), true
			continue
		}
		if !s.countKeys(ctx, master, max(1, scanCalls/len(masters)), counts, &in) {
			in.Partial = true
		}
	}
	for _, family := range rediskey.Table {
		if counts[family] > 0 || in.State && family.Instance == rediskey.State || in.Cache && family.Instance == rediskey.Cache {
			in.Keys = append(in.Keys, FamilyCount{family, counts[family]})
		}
	}
	if in.Unlisted > 0 {
		in.Findings = append(in.Findings, Finding{Level: Warning, Message: "doctor.redis_unlisted", N: in.Unlisted})
	}
	if len(in.Findings) == 0 {
		in.Findings = []Finding{{Level: OK, Message: "doctor.redis_ok"}}
	}
	return in
}

// countKeys reports whether it saw every key.
func (s *Service) countKeys(ctx context.Context, master *redis.Client, calls int, counts map[*rediskey.Family]int, in *Instance) bool {
	var cursor uint64
	for range calls {
		keys, next, err := master.Scan(ctx, cursor, "", scanBatch).Result()
		for _, key := range keys {
			switch family := s.Redis.FamilyOf(key); {
			case family != nil:
				counts[family]++
			case strings.HasPrefix(key, s.Redis.Prefix()):
				in.Unlisted++
			default:
				in.Foreign++
			}
		}
		if cursor = next; err != nil || cursor == 0 {
			return err == nil
		}
	}
	return false
}
