package metrics

import (
	"context"
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/rediskey"
)

// cacheReads is a go-redis hook that counts plain reads by key family. It does not see inside scripts.
type cacheReads struct {
	redis *rediskey.Redis
	reads *prometheus.CounterVec
}

func (c cacheReads) DialHook(next redis.DialHook) redis.DialHook { return next }

func (c cacheReads) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		c.count(cmd, err)
		return err
	}
}

func (c cacheReads) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		err := next(ctx, cmds)
		for _, cmd := range cmds {
			c.count(cmd, cmd.Err())
		}
		return err
	}
}

func (c cacheReads) count(cmd redis.Cmder, err error) {
	found, isRead := outcome(cmd)
	if !isRead || len(cmd.Args()) < 2 {
		return
	}
	key, _ := cmd.Args()[1].(string)
	family, result := c.redis.FamilyOf(key), "hit"
	switch {
	case family == nil:
		return
	case err != nil && !errors.Is(err, redis.Nil):
		result = "error"
	case err != nil || !found:
		result = "miss"
	}
	c.reads.WithLabelValues(family.Name, result).Inc()
}

func outcome(cmd redis.Cmder) (found, isRead bool) {
	switch cmd := cmd.(type) {
	case *redis.StringCmd:
		return true, true // A miss is redis.Nil.
	case *redis.FloatSliceCmd:
		return len(cmd.Val()) > 0 && cmd.Val()[0] != 0, true // A mirror asks for its marker first.
	case *redis.SliceCmd:
		return len(cmd.Val()) > 0 && cmd.Val()[0] != nil, true
	case *redis.ZSliceCmd:
		return len(cmd.Val()) > 0, true
	case *redis.MapStringStringCmd:
		return len(cmd.Val()) > 0, true
	}
	return false, false
}
