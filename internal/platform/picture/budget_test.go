package picture

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASmallPictureOvertakesAQueueOfLargeOnesWithoutStarvingThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const large, small = 490e6, 40e6
		b, admitted := newBudget(512e6), make(chan int64, 9)
		for _, n := range []int64{large, large, large, large, large, large, large, small, small} {
			go func() {
				assert.NoError(t, b.take(t.Context(), n))
				admitted <- n
			}()
			synctest.Wait()
		}

		var order []int64
		for range cap(admitted) {
			n := <-admitted
			order = append(order, n)
			b.giveBack(n)
			synctest.Wait()
		}

		assert.Equal(t, []int64{large, large, small, small, large, large, large, large, large}, order)
	})
}

func TestAPictureWaitsForMemoryUntilItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(512e6)
		require.NoError(t, b.take(t.Context(), 300e6))
		ctx, cancel := context.WithTimeout(t.Context(), 1)
		defer cancel()
		assert.ErrorIs(t, b.take(ctx, 300e6), context.DeadlineExceeded)

		b.giveBack(300e6)
		assert.NoError(t, b.take(t.Context(), 300e6))
	})
}
