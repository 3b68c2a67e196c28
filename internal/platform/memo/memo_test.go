package memo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/memo"
)

func TestATableIsEmptiedByNewKeysButNotByReplacedValues(t *testing.T) {
	t.Parallel()
	table := memo.Table[string, int]{Bytes: 10_000}
	has := func(key string) bool { _, ok := table.Get(key); return ok }

	table.Put("first", 1, 4000)
	for n := range 10 {
		table.Put("second", n, 4000)
	}
	latest, _ := table.Get("second")
	assert.Equal(t, 9, latest)
	assert.True(t, has("first"))

	table.Put("third", 3, 4000)
	assert.Equal(t, []bool{false, false, true}, []bool{has("first"), has("second"), has("third")})
}
