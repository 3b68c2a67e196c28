package postgres_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
)

func TestBatchedStatementsShareCommitsAndKeepTheirOwnAnswers(t *testing.T) {
	t.Parallel()
	const callers, rounds = 64, 5
	env := testenv.New(t)
	env.Exec(t, `CREATE TABLE numbers (n int PRIMARY KEY)`)
	batcher := postgres.NewBatcher(env.DB)

	testenv.Together(t, callers, func(i int) error {
		for round := range rounds {
			n := round*callers + i
			got, err := postgres.BatchedRow(t.Context(), batcher, pgx.RowTo[int], `INSERT INTO numbers VALUES ($1) RETURNING n`, n)
			if err != nil || got != n {
				return fmt.Errorf("%d gave %d: %w", n, got, err)
			}
		}
		return nil
	})

	type totals struct{ Rows, Commits int }
	stored, err := postgres.Row[totals](t.Context(), env.DB, `SELECT count(*), count(DISTINCT xmin::text) FROM numbers`)
	require.NoError(t, err)
	assert.Equal(t, callers*rounds, stored.Rows)
	assert.Less(t, stored.Commits, stored.Rows)
}

func TestAStatementThatFailsOrWaitsCostsItsBatchNothing(t *testing.T) {
	t.Parallel()
	const callers = 32
	env := testenv.New(t)
	env.Exec(t, `CREATE TABLE numbers (n int PRIMARY KEY CONSTRAINT positive CHECK (n > 0))`)
	batcher := postgres.NewBatcher(env.DB)
	insert := func(n int) error {
		_, err := postgres.Batched(t.Context(), batcher, pgx.RowTo[int], `INSERT INTO numbers VALUES ($1) ON CONFLICT DO NOTHING`, n)
		return err
	}
	holder, err := env.DB.Begin(t.Context())
	require.NoError(t, err)
	require.NoError(t, postgres.Exec(t.Context(), holder, `INSERT INTO numbers VALUES (1000)`))
	var waiter sync.WaitGroup
	waiter.Go(func() { assert.NoError(t, insert(1000)) })
	env.AwaitBlocked(t, 1)

	testenv.Together(t, callers, func(i int) error {
		switch i {
		case 0:
			assert.True(t, postgres.Violates(insert(i), "positive"))
		case 1:
			assert.ErrorContains(t, insert(1<<40), "encode")
		default:
			return insert(i)
		}
		return nil
	})
	require.NoError(t, holder.Rollback(t.Context()))
	waiter.Wait()

	stored, err := postgres.Value[int](t.Context(), env.DB, `SELECT count(*) FROM numbers`)
	require.NoError(t, err)
	assert.Equal(t, callers-2+1, stored, "all but the two that failed, and the one that waited")
}

func TestABatchWhoseConnectionIsLostIsNotRunAgain(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	env.Exec(t, `CREATE SEQUENCE runs`)

	_, err := postgres.Batched(t.Context(), postgres.NewBatcher(env.DB), pgx.RowTo[bool],
		`SELECT pg_terminate_backend(pg_backend_pid()) FROM nextval('runs')`)

	require.Error(t, err)
	assert.Equal(t, 1, env.Count(t, `SELECT last_value FROM runs`))
}
