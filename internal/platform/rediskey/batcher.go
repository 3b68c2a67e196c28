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
	joined := b.join(cmds)
	if joined == nil {
		err := alone()
		if waiting := b.take(); waiting != nil {
			go b.send(waiting)
		}
		return err
	}
	<-joined.done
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
func (b *batcher) join(cmds []redis.Cmder) *batch {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.sending {
		b.sending = true
		return nil
	}
	if b.next == nil {
		b.next = &batch{done: make(chan struct{})}
	}
	b.next.cmds = append(b.next.cmds, cmds...)
	return b.next
}

func (b *batcher) take() (waiting *batch) {
	b.mu.Lock()
	defer b.mu.Unlock()
	waiting, b.next, b.sending = b.next, nil, b.next != nil
	return waiting
}

func (b *batcher) send(waiting *batch) {
	ctx := context.WithValue(context.Background(), batched{}, true)
	for ; waiting != nil; waiting = b.take() {
		pipe := b.client.Pipeline()
		_ = pipe.BatchProcess(ctx, waiting.cmds...) // This only queues them.
		_, _ = pipe.Exec(ctx)                       // Each command carries its own error.
		close(waiting.done)
	}
}
