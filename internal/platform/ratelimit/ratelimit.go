// Package ratelimit bounds how often something may be done, across all instances.
package ratelimit

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/go-redis/redis_rate/v10"
	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/rediskey"
)

// Rule allows Count actions at once, and as many again over each period.
type Rule struct {
	Name  string
	Count int
	Per   time.Duration // at most the lifetime of rediskey.Rate
}

// Limiter applies rules. One that is off allows everything.
type Limiter struct {
	redis *rediskey.Redis
	rates *redis_rate.Limiter
	on    bool
}

// New returns a limiter.
func New(r *rediskey.Redis, on bool) *Limiter {
	return &Limiter{redis: r, rates: redis_rate.NewLimiter(unprefixed{r.State}), on: on}
}

// Allow counts one action by subject, or returns a fault.TooMany that says how long to wait.
func (l *Limiter) Allow(ctx context.Context, rule Rule, subject string) error {
	if !l.on {
		return nil
	}
	result, err := l.rates.Allow(ctx, l.key(rule, subject), redis_rate.Limit{Rate: rule.Count, Burst: rule.Count, Period: rule.Per})
	if err != nil {
		return fmt.Errorf("check rate limit: %w", err)
	}
	if result.Allowed == 0 {
		wait := result.RetryAfter.Truncate(time.Second) + time.Second
		return &fault.Error{Kind: fault.TooMany, Message: "error.too_many", Limit: int(wait.Seconds()), RetryAfter: wait}
	}
	return nil
}

// Forgive forgets what subject has done.
func (l *Limiter) Forgive(ctx context.Context, rule Rule, subject string) error {
	return l.redis.State.Unlink(ctx, l.key(rule, subject)).Err()
}

// key hashes the subject, which may be an address or anything that was typed as a username.
func (l *Limiter) key(rule Rule, subject string) string {
	sum := sha256.Sum256([]byte(l.redis.Prefix() + subject))
	return l.redis.Key(rediskey.Rate, hex.EncodeToString(sum[:12]), rule.Name)
}

// unprefixed undoes the "rate:" that redis_rate puts before a key, as ours must start with the site's id.
type unprefixed struct{ redis.UniversalClient }

func (u unprefixed) Eval(ctx context.Context, script string, keys []string, args ...any) *redis.Cmd {
	return u.UniversalClient.Eval(ctx, script, []string{strings.TrimPrefix(keys[0], "rate:")}, args...)
}

func (u unprefixed) EvalSha(ctx context.Context, sha string, keys []string, args ...any) *redis.Cmd {
	return u.UniversalClient.EvalSha(ctx, sha, []string{strings.TrimPrefix(keys[0], "rate:")}, args...)
}
