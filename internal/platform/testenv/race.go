package testenv

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/postgres"
)

// Together runs do(0) to do(n-1) at the same moment, and fails the test if any of them fails.
func Together(tb testing.TB, n int, do func(i int) error) {
	tb.Helper()
	var running sync.WaitGroup
	errs, start := make([]error, n), make(chan struct{})
	for i := range n {
		running.Go(func() {
			<-start
			errs[i] = do(i)
		})
	}
	close(start)
	running.Wait()
	require.NoError(tb, errors.Join(errs...))
}

// AwaitBlocked returns once n of the database's connections are waiting for a lock.
func (e *Env) AwaitBlocked(tb testing.TB, n int) {
	tb.Helper()
	require.Eventually(tb, func() bool {
		waiting, err := postgres.Value[int](tb.Context(), e.DB,
			`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)
		return err == nil && waiting >= n
	}, 20*time.Second, 5*time.Millisecond, "%d connections should be waiting for a lock", n)
}
