package turns_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/turns"
)

func TestAnAccountWaitsOnlyForItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const mina, joon = 1, 2
		work := turns.New(1, 1)
		end, err := work.Take(t.Context(), mina)
		require.NoError(t, err)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = work.Take(impatient, mina)
		require.ErrorIs(t, err, fault.ErrBusy)

		second := make(chan error, 1)
		go func() {
			_, err := work.Take(t.Context(), mina)
			second <- err
		}()
		synctest.Wait()
		assert.Empty(t, second, "the place that was given up is free, and the turn is not")
		_, err = work.Take(t.Context(), mina)
		assert.ErrorIs(t, err, turns.ErrTooMany)
		_, err = work.Take(t.Context(), joon)
		assert.NoError(t, err)

		end()
		assert.NoError(t, <-second)
	})
}
