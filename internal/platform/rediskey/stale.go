package rediskey

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	mostStale   = 100_000 // Any more are left to expire.
	staleBatch  = 500
	shortLived  = time.Hour
	firstKeyArg = 3 // of EVAL and EVALSHA
)

// staleKeys is a go-redis hook that notes the cached copies which missed a write, and removes them once
// the cache answers. Otherwise a cache that comes back with its data would show it until it expired.
type staleKeys struct {
	redis    *Redis
	mu       sync.Mutex
	keys     map[string]struct{}
	sweeping bool
}

func (s *staleKeys) DialHook(next redis.DialHook) redis.DialHook { return next }

func (s *staleKeys) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		s.note(cmd, err)
		return err
	}
}

func (s *staleKeys) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		err := next(ctx, cmds)
		if err != nil {
			for _, cmd := range cmds {
				s.note(cmd, cmd.Err())
			}
		}
		return err
	}
}

func (s *staleKeys) note(cmd redis.Cmder, err error) {
	if err == nil || errors.Is(err, redis.Nil) || redis.HasErrorPrefix(err, "NOSCRIPT") {
		return
	}
	switch args := cmd.Args(); cmd.Name() {
	case "unlink", "del":
		for _, arg := range args[1:] {
			if key, ok := arg.(string); ok {
				s.add(key)
			}
		}
	case "eval", "evalsha":
		count, _ := args[firstKeyArg-1].(int)
		for _, arg := range args[firstKeyArg : firstKeyArg+count] {
			// What lives longer is dear to rebuild, and carries its own cursor or fingerprint.
			key, _ := arg.(string)
			if f := s.redis.FamilyOf(key); f != nil && f.Instance == Cache && f.Lifetime > 0 && f.Lifetime <= shortLived {
				s.add(key)
			}
		}
	}
}

func (s *staleKeys) add(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.sweeping {
		s.sweeping, s.keys = true, map[string]struct{}{}
		go s.sweep()
	}
	if len(s.keys) < mostStale {
		s.keys[key] = struct{}{}
	}
}

// sweep ends when no key is left or the client is closed. An UNLINK that fails is noted like any other.
func (s *staleKeys) sweep() {
	ctx := context.Background()
	for failed := true; ; {
		if failed {
			time.Sleep(probeEvery)
		}
		batch := s.take()
		if len(batch) == 0 {
			return
		}
		pipe := s.redis.Cache.Pipeline()
		for _, key := range batch {
			pipe.Unlink(ctx, key)
		}
		_, err := pipe.Exec(ctx)
		if failed = err != nil; failed && s.redis.closed.Load() {
			return
		}
	}
}

func (s *staleKeys) take() (batch []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key := range s.keys {
		delete(s.keys, key)
		if batch = append(batch, key); len(batch) == staleBatch {
			break
		}
	}
	s.sweeping = len(batch) > 0
	return batch
}
