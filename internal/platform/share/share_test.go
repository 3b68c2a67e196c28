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
