package rediskey

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/convoy"
)

// Larger work goes by itself, so that small reads do not wait for it.
const largestShare = 48

// batcher is a go-redis hook that lets concurrent requests share round trips.
// go-redis's own auto-pipelining is experimental, and leaves pipelines out.
type batcher struct {
	client redis.UniversalClient
	road   convoy.Road[[]redis.Cmder]
}

// batched marks the context of a batch, which passes through the hooks again.
type batched struct{}

func (b *batcher) DialHook(next redis.DialHook) redis.DialHook { return next }

func (b *batcher) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		return b.run(ctx, []redis.Cmder{cmd}, func() error { return next(ctx, cmd) })
	}
}

func (b *batcher) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		return b.run(ctx, cmds, func() error { return next(ctx, cmds) })
	}
}

// run waits for a batch even if ctx ends, as the batch writes to the commands. The breaker bounds that wait.
func (b *batcher) run(ctx context.Context, cmds []redis.Cmder, alone func() error) error {
	if len(cmds) > largestShare || slices.ContainsFunc(cmds, goesAlone) || ctx.Value(batched{}) != nil {
		return alone()
	}
	var err error
	b.road.Send(cmds, func(all [][]redis.Cmder) {
		if len(all) == 1 {
			err = alone()
		} else {
			b.send(slices.Concat(all...))
		}
	})
	return cmp.Or(err, firstError(cmds))
}

func firstError(cmds []redis.Cmder) error {
	for _, cmd := range cmds {
		if err := cmd.Err(); err != nil {
			return err
		}
	}
	return nil
}

// goesAlone leaves out transactions, handshakes and whatever else the pages do not send all the time.
func goesAlone(cmd redis.Cmder) bool {
	switch cmd.Name() {
	case "get", "hget", "hmget", "exists", "zcard", "zmscore", "zrange", "unlink", "publish", "eval", "evalsha":
		return false
	}
	return true
}

func (b *batcher) send(cmds []redis.Cmder) {
	ctx, pipe := context.WithValue(context.Background(), batched{}, true), b.client.Pipeline()
	_ = pipe.BatchProcess(ctx, cmds...) // This only queues them.
	// Each command carries its own error, except when the server refused the connection's handshake.
	if _, err := pipe.Exec(ctx); err != nil && firstError(cmds) == nil {
		for _, cmd := range cmds {
			cmd.SetErr(err)
		}
	}
}
