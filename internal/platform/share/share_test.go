package share_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/share"
)

func TestAValueIsSharedUntilItIsOldOrChanged(t *testing.T) {
	t.Parallel()
	var values share.Values[int]
	now, loads, meanwhile := time.Unix(1000, 0), 0, func() {}
	get := func() int {
		got, err := values.Get(now, []int64{7}, func([]int64) (map[int64]int, error) {
			loads++
			meanwhile()
			return map[int64]int{7: loads}, nil
		})
		require.NoError(t, err)
		return got[0]
	}

	assert.Equal(t, []int{1, 1}, []int{get(), get()})
	now = now.Add(share.For)
	assert.Equal(t, 2, get())
	for _, change := range []func(){func() { values.Drop(7) }, values.Clear} {
		change()
		meanwhile = change
		raced := get()
		meanwhile = func() {}
		assert.Equal(t, []int{raced + 1, raced + 1}, []int{get(), get()}, "a load that raced a change does not stay")
	}
}

func TestAKnownChangeAmendsOnlyAValueFromBeforeIt(t *testing.T) {
	t.Parallel()
	var values share.Values[int]
	stored, loads := 10, 0
	get := func() int {
		got, err := values.Get(time.Unix(1000, 0), []int64{7}, func([]int64) (map[int64]int, error) {
			loads++
			return map[int64]int{7: stored}, nil
		})
		require.NoError(t, err)
		return got[0]
	}
	add := func(meanwhile func()) {
		values.Amend(7, func() bool { stored++; meanwhile(); return true }, func(n int) int { return n + 1 })
	}

	get()
	add(func() {})
	assert.False(t, values.Amend(7, func() bool { return false }, func(int) int { return 0 }))
	assert.Equal(t, 11, get())
	assert.Equal(t, 1, loads)

	add(func() { values.Clear(); get() })
	assert.Equal(t, 12, get(), "a load that saw the write is not amended again")
}
