package testenv

import (
	"context"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
)

// Work is what some code asked of the servers.
type Work struct {
	Queries    []Query
	RoundTrips int // to Redis
}

// Query is a statement that was sent to PostgreSQL.
type Query struct {
	SQL  string
	Args []any
}

// Watch runs do and returns the work that the environment's connections did meanwhile.
func (e *Env) Watch(do func()) Work {
	var seen Work
	e.work.swap(&seen)
	defer e.work.swap(nil)
	do()
	return seen
}

// work is a pgx tracer and a go-redis hook.
type work struct {
	mu   sync.Mutex
	seen *Work
}

func (w *work) swap(seen *Work) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen = seen
}

func (w *work) note(change func(*Work)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen != nil {
		change(w.seen)
	}
}

func (w *work) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	w.note(func(seen *Work) { seen.Queries = append(seen.Queries, Query{query.SQL, query.Args}) })
	return ctx
}

func (w *work) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func (w *work) TraceBatchStart(ctx context.Context, _ *pgx.Conn, batch pgx.TraceBatchStartData) context.Context {
	for _, query := range batch.Batch.QueuedQueries {
		if !strings.Contains(query.SQL, "set_config") {
			w.note(func(seen *Work) { seen.Queries = append(seen.Queries, Query{query.SQL, query.Arguments}) })
		}
	}
	return ctx
}

func (w *work) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

func (w *work) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}

func (w *work) DialHook(next redis.DialHook) redis.DialHook { return next }

func (w *work) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		w.note(func(seen *Work) { seen.RoundTrips++ })
		return next(ctx, cmd)
	}
}

func (w *work) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		w.note(func(seen *Work) { seen.RoundTrips++ })
		return next(ctx, cmds)
	}
}
