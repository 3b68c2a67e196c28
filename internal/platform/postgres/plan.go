package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
)

// PlannedOnce has a connection plan each of db's queries once, for all arguments. Left to itself, PostgreSQL
// plans a query that takes a short array afresh each time, which costs several times what running it does.
// It is for frequent reads by key, outside transactions, whose best plan does not depend on their arguments.
func PlannedOnce(db DB) DB { return plannedOnce{db} }

type plannedOnce struct{ DB }

// The setting lasts for its batch, which is one round trip.
const planOnce = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true)`

func (db plannedOnce) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	var batch pgx.Batch
	batch.Queue(planOnce)
	batch.Queue(sql, args...)
	results := db.SendBatch(ctx, &batch)
	_, _ = results.Exec() // Its error comes back from the rows too.
	rows, err := results.Query()
	return &batchRows{Rows: rows, results: results}, err
}

// batchRows gives the connection back when its rows are closed.
type batchRows struct {
	pgx.Rows
	results pgx.BatchResults
	err     error
}

func (r *batchRows) Close() {
	r.Rows.Close()
	r.err = r.results.Close()
}

func (r *batchRows) Err() error { return cmp.Or(r.Rows.Err(), r.err) }
