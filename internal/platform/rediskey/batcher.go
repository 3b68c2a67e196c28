package rediskey

import (
	"context"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

// Larger work goes by itself, so that small reads do not wait for it.
const largestShare = 48

// batcher is a go-redis hook that lets concurrent requests share round trips, which cost far more than
// the commands in them. A lone caller is sent at once. Those who arrive meanwhile go together, next.
// go-redis's own auto-pipelining is experimental, and leaves pipelines out.
type batcher struct {
	client redis.UniversalClient

	mu      sync.Mutex
	sending bool
	next    *batch
}

type batch struct {
	cmds []redis.Cmder
	turn chan struct{} // closed when it may be sent, by the first who joined
	done chan struct{}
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
	switch joined, first := b.join(cmds); {
	case joined == nil:
		defer b.passOn()
		return alone()
	case first:
		<-joined.turn
		b.send(joined)
	default:
		<-joined.done
	}
	return firstError(cmds)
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

// join returns nil if nothing is under way, and the caller is to go by itself.
func (b *batcher) join(cmds []redis.Cmder) (joined *batch, first bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.sending {
		b.sending = true
		return nil, false
	}
	if first = b.next == nil; first {
		b.next = &batch{cmds: make([]redis.Cmder, 0, largestShare), turn: make(chan struct{}), done: make(chan struct{})}
	}
	b.next.cmds = append(b.next.cmds, cmds...)
	return b.next, first
}

func (b *batcher) send(own *batch) {
	defer b.passOn()
	defer close(own.done)
	b.mu.Lock()
	b.next = nil // From here on, callers join another.
	b.mu.Unlock()
	ctx, pipe := context.WithValue(context.Background(), batched{}, true), b.client.Pipeline()
	_ = pipe.BatchProcess(ctx, own.cmds...) // This only queues them.
	// Each command carries its own error, except when the server refused the connection's handshake.
	if _, err := pipe.Exec(ctx); err != nil && firstError(own.cmds) == nil {
		for _, cmd := range own.cmds {
			cmd.SetErr(err)
		}
	}
}

func (b *batcher) passOn() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.sending = b.next != nil; b.sending {
		close(b.next.turn)
	}
}
