package postgres

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/platform/convoy"
	"pastime/internal/platform/fault"
)

// Batcher runs the statements of concurrent requests in one round trip and one transaction, and answers
// once that has committed. If it fails, each statement runs again by itself, so none suffers for another.
// It is for frequent, quick statements that may be repeated, and whose best plan does not depend on their arguments.
type Batcher struct {
	db   *pgxpool.Pool
	road convoy.Road[*statement]
}

// NewBatcher returns a batcher with a lane, and so at most a connection, for every two cores.
func NewBatcher(db *pgxpool.Pool) *Batcher {
	return &Batcher{db: db, road: convoy.Road[*statement]{Lanes: runtime.GOMAXPROCS(0) / 2}}
}

type statement struct {
	sql       string
	args      []any
	read      func(pgx.Rows) error
	committed bool
}

// Left to itself, PostgreSQL plans a query that takes an array afresh each time, at several times the cost of running it.
// A batch gives way long before it could be found in a deadlock, and so never holds the rest up for one locked row.
const batchSettings = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('lock_timeout', '100ms', true)`

const batchPatience = 2 * time.Second

func (b *Batcher) send(ctx context.Context, statements []*statement) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), batchPatience)
	defer cancel()
	var batch pgx.Batch
	batch.Queue(batchSettings)
	for _, s := range statements {
		batch.Queue(s.sql, s.args...).Query(s.read)
	}
	err := b.db.SendBatch(ctx, &batch).Close()
	for _, s := range statements {
		s.committed = err == nil
	}
}

// Batched runs a statement through a batcher, and reads each of its rows with scan.
func Batched[T any](ctx context.Context, b *Batcher, scan pgx.RowToFunc[T], sql string, args ...any) (found []T, err error) {
	s := &statement{sql: sql, args: args, read: func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, scan)
		return err
	}}
	b.road.Send(s, func(all []*statement) { b.send(ctx, all) })
	if !s.committed {
		rows, _ := b.db.Query(ctx, sql, args...) // The error comes back from the rows.
		err = s.read(rows)
	}
	return found, err
}

// BatchedRow is Batched for one row. No row is fault.ErrNotFound.
func BatchedRow[T any](ctx context.Context, b *Batcher, scan pgx.RowToFunc[T], sql string, args ...any) (row T, err error) {
	found, err := Batched(ctx, b, scan, sql, args...)
	if len(found) == 0 {
		return row, cmp.Or[error](NotFound(err), fault.ErrNotFound)
	}
	return found[0], nil
}
