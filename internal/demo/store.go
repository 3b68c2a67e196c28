package demo

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

// PostgreSQL queues every row's triggers and foreign key checks in memory until its COPY ends.
const rowsPerCopy = 50_000

// step fills one table. If it gives ids, the table's own ids go on after them.
type step struct {
	table   string
	columns string // separated by spaces
	rows    iter.Seq[[]any]
}

// claimEmptySite makes sign-ups and other seeders wait until tx ends.
func claimEmptySite(ctx context.Context, tx pgx.Tx) error {
	if err := postgres.Exec(ctx, tx, `LOCK TABLE accounts IN SHARE ROW EXCLUSIVE MODE`); err != nil {
		return err
	}
	used, err := postgres.Value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM accounts)`)
	if used {
		return ErrNotEmpty
	}
	return err
}

// fill runs the steps and returns how many rows each table got.
func fill(ctx context.Context, tx pgx.Tx, steps []step) (map[string]int, error) {
	written := map[string]int{}
	var tables []string
	for _, s := range steps {
		n, err := s.copy(ctx, tx)
		if err == nil {
			err = s.advanceIDs(ctx, tx)
		}
		if err != nil {
			return nil, fmt.Errorf("seed %s: %w", s.table, err)
		}
		written[s.table], tables = n, append(tables, s.table)
	}
	// The reactions' trigger has filled the outbox, which the first fold must plan for.
	return written, postgres.Exec(ctx, tx, `ANALYZE ranking_outbox, `+strings.Join(tables, ", "))
}

func (s step) copy(ctx context.Context, tx pgx.Tx) (total int, err error) {
	next, stop := iter.Pull(s.rows)
	defer stop()
	for {
		sent := 0
		n, err := tx.CopyFrom(ctx, pgx.Identifier{s.table}, strings.Fields(s.columns), pgx.CopyFromFunc(func() ([]any, error) {
			if sent++; sent > rowsPerCopy {
				return nil, nil
			}
			row, _ := next()
			return row, nil
		}))
		if total += int(n); err != nil || n < rowsPerCopy {
			return total, err
		}
	}
}

func (s step) advanceIDs(ctx context.Context, tx pgx.Tx) error {
	if !slices.Contains(strings.Fields(s.columns), "id") {
		return nil
	}
	return postgres.Exec(ctx, tx, `SELECT setval(pg_get_serial_sequence($1, 'id'), max(id)) FROM `+s.table, s.table)
}
