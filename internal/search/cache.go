package search

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/rediskey"
	"pastime/internal/record"
)

const (
	cachedIDs = 5*PageSize + 1
	// With more changes than this to look through, reading the result again is cheaper.
	mostChanges = 200
	// Far longer than a result lives, so that a slow import's rows are still there when it commits.
	changesKeptFor = time.Hour
)

// result is the newest public matches of a query, as of a database snapshot. Its ids are only candidates:
// each read checks them again, and adds the records that were written since.
type result struct {
	Snapshot string
	IDs      []int64
}

// floor returns the id down to which the result is complete.
func (r result) floor() int64 {
	if len(r.IDs) < cachedIDs {
		return 0
	}
	return r.IDs[len(r.IDs)-1]
}

const countInStats = `
redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`

// lookUp returns a query's result, in one round trip on a hit.
func (s *Service) lookUp(ctx context.Context, folded string) (result, error) {
	var p mirror.Pipeline
	s.count(ctx, p.Commands(s.redis), "lookups")
	return s.results.Queue(ctx, &p, folded)()
}

func (s *Service) loadResult(ctx context.Context, folded string) (result, error) {
	s.count(ctx, s.redis.Cache, "misses")
	return selectResult(ctx, s.db, folded)
}

// readThrough answers from a result and the viewer's own candidates, as far as both reach. Beyond, it asks the index.
func (s *Service) readThrough(ctx context.Context, cached result, w wanted) ([]record.Admitted, error) {
	if w.before <= cached.floor() {
		return selectMatches(ctx, s.db, w)
	}
	found, err := selectChecked(ctx, s.db.Batched(), cached, w)
	if found.changes > mostChanges {
		s.results.Drop(ctx, w.folded)
	}
	if err != nil || found.floor == 0 || len(found.admitted) == w.limit {
		return found.admitted, err
	}
	w.before, w.limit = found.floor, w.limit-len(found.admitted)
	rest, err := selectMatches(ctx, s.db, w)
	return append(found.admitted, rest...), err
}

// Finds reports whether a folded keyword finds a public record. It renews the result, so popular keywords never miss.
func (s *Service) Finds(ctx context.Context, folded string) (_ bool, err error) {
	defer fault.Wrap(&err, "try a keyword")
	fresh, err := selectResult(ctx, s.db, folded)
	if err != nil {
		return false, err
	}
	s.results.Put(ctx, folded, fresh)
	found, err := s.readThrough(ctx, fresh, wanted{folded: folded, before: noBound, limit: 1})
	return len(found) > 0, err
}

// Prune drops the changes that every cached result has seen, and tidies the index.
func (s *Service) Prune(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "prune search changes")
	return errors.Join(deleteOldChanges(ctx, s.db), tidyIndex(ctx, s.db))
}

// Stats is how the result cache did on one of the site's days. A miss is a search that ran the query.
type Stats struct{ Hits, Misses int }

// Stats returns the figures of one of the last eight days.
func (s *Service) Stats(ctx context.Context, d day.Date) (_ Stats, err error) {
	defer fault.Wrap(&err, "read search statistics")
	counts, err := s.redis.Cache.HGetAll(ctx, s.redis.Key(rediskey.SearchStats, d.String())).Result()
	lookups, _ := strconv.Atoi(counts["lookups"]) // A field that is missing is 0.
	misses, _ := strconv.Atoi(counts["misses"])
	return Stats{Hits: max(0, lookups-misses), Misses: misses}, err
}

func (s *Service) count(ctx context.Context, to redis.Cmdable, field string) {
	key := s.redis.Key(rediskey.SearchStats, s.calendar.Today(s.now()).String())
	to.Eval(ctx, countInStats, []string{key}, field, rediskey.SearchStats.Lifetime.Milliseconds())
}

// resultTag keeps what was searched for out of Redis.
func resultTag(folded string) string {
	sum := sha256.Sum256([]byte(folded))
	return hex.EncodeToString(sum[:15])
}
