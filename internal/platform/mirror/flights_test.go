package mirror

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func TestConcurrentMissesShareALoadThatOutlivesItsFirstReader(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var f flights[int32]
		var loads atomic.Int32
		finish, results := make(chan struct{}), make(chan error)
		first, leave := context.WithCancel(t.Context())
		readers := []context.Context{first, t.Context(), t.Context()}
		for _, ctx := range readers {
			go func() {
				_, err := f.do(ctx, []string{"1"}, func(ctx context.Context) (int32, error) {
					<-finish
					return loads.Add(1), ctx.Err()
				})
				results <- err
			}()
			synctest.Wait()
		}
		leave()
		close(finish)
		for range readers {
			require.NoError(t, <-results)
		}
		require.EqualValues(t, 1, loads.Load())
	})
}
