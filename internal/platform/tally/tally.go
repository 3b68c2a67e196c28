// Package tally counts in Redis, by the site's day, and moves the counts to PostgreSQL exactly once.
//
// A day's sorted set holds what was counted since the last save, and a random batch id that it gets with
// its first count. Saving sets the batch aside, and adds it in the transaction that records its id. So a
// retry, a crash or a Redis that returns with old data finds the id taken, and an empty Redis starts a new batch.
package tally

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/day"
	"pastime/internal/platform/rediskey"
)

// The member whose score is the batch's id, negated so that it sorts first.
const idMember = ""

// Ledger is a tally's side in PostgreSQL.
type Ledger struct {
	Add   func(ctx context.Context, tx pgx.Tx, d day.Date, counts map[string]int64) error
	Close func(ctx context.Context, tx pgx.Tx, d day.Date) error // optional; runs once, as the day is marked closed
}

// Tally is one kind of count. All its keys share a hash tag.
type Tally struct {
	db             *pgxpool.Pool
	redis          *rediskey.Redis
	counts, guards *rediskey.Family
	ledger         Ledger
}

// New returns a tally that keeps its counts, and what each person was counted for, in two families of keys.
func New(db *pgxpool.Pool, r *rediskey.Redis, counts, guards *rediskey.Family, ledger Ledger) *Tally {
	return &Tally{db: db, redis: r, counts: counts, guards: guards, ledger: ledger}
}

// Rule makes the script that decides what an event counts for. The Lua has the event's args, and may call
// count(member); first(member, now, span), which is true once a span for each person and member;
// and forget(upTo), which drops the person's older marks.
// Counting only behind first makes the script safe to run twice.
//
// KEYS are the open batch, the one being saved, the day index and the person's guard. ARGV begins with
// a new batch's id, the day, and the lifetimes of counts and of guards.
func Rule(lua string) *redis.Script {
	return redis.NewScript(`
local args, counted = {unpack(ARGV, 5)}, 0
local function first(member, now, span)
	local last = redis.call('ZSCORE', KEYS[4], member)
	if last and tonumber(last) > now - span then return false end
	redis.call('ZADD', KEYS[4], now, member)
	redis.call('PEXPIRE', KEYS[4], ARGV[4])
	return true
end
local function forget(upTo) redis.call('ZREMRANGEBYSCORE', KEYS[4], '-inf', upTo) end
local function count(member)
	if redis.call('ZADD', KEYS[1], 'NX', ARGV[1], '') == 1 then
		redis.call('PEXPIRE', KEYS[1], ARGV[3])
		redis.call('ZADD', KEYS[3], ARGV[2], KEYS[1], ARGV[2], KEYS[2])
		redis.call('PEXPIRE', KEYS[3], ARGV[3])
	end
	redis.call('ZINCRBY', KEYS[1], 1, member)
	counted = 1
end
` + lua + `
return counted`)
}

// Count runs a rule for a person, guard and increment in one step. Only a hash of who is stored.
func (t *Tally) Count(ctx context.Context, rule *redis.Script, d day.Date, who string, args ...string) (counted bool, err error) {
	const exactInAFloat = 1 << 52
	all := []any{-1 - rand.Int64N(exactInAFloat), int(d), t.counts.Lifetime.Milliseconds(), t.guards.Lifetime.Milliseconds()}
	for _, arg := range args {
		all = append(all, arg)
	}
	return rule.Run(ctx, t.redis.State, append(t.dayKeys(d), t.indexKey(), t.guardKey(who)), all...).Bool()
}

// Forget removes what a person was counted for. The counts name nobody, and stay.
func (t *Tally) Forget(ctx context.Context, who string) error {
	return t.redis.State.Unlink(ctx, t.guardKey(who)).Err()
}

// Batch is some members' counts in Redis. They are in PostgreSQL too if saved_batches has the id.
type Batch struct {
	ID     int64
	Counts []float64
}

// Batches returns what Redis holds of today and yesterday. Read PostgreSQL afterwards, and nothing is missed.
func (t *Tally) Batches(ctx context.Context, today day.Date, members []string) ([]Batch, error) {
	members = append([]string{idMember}, members...)
	pipe := t.redis.State.Pipeline()
	var reads []*redis.FloatSliceCmd
	for _, key := range append(t.dayKeys(today), t.dayKeys(today-1)...) {
		reads = append(reads, pipe.ZMScore(ctx, key, members...))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	var batches []Batch
	for _, read := range reads {
		// A batch that is set aside between two reads is seen twice.
		id := int64(-read.Val()[0])
		if id != 0 && !slices.ContainsFunc(batches, func(b Batch) bool { return b.ID == id }) {
			batches = append(batches, Batch{ID: id, Counts: read.Val()[1:]})
		}
	}
	return batches, nil
}

// dayKeys returns the batch that is being counted into, and the one that is being saved.
func (t *Tally) dayKeys(d day.Date) []string {
	open := t.redis.Key(t.counts, t.counts.Name, d.String())
	return []string{open, open + ":saving"}
}

// indexKey names the sorted set of the tally's keys, scored by their day.
func (t *Tally) indexKey() string { return t.redis.Key(rediskey.DayIndex, t.counts.Name) }

func (t *Tally) guardKey(who string) string {
	sum := sha256.Sum256([]byte(t.redis.Prefix() + who))
	return t.redis.Key(t.guards, t.counts.Name, hex.EncodeToString(sum[:12]))
}
