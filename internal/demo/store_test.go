package demo

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/testenv"
)

func TestAStepLosesNoRowBetweenCopies(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	env.Exec(t, "CREATE TABLE numbers (n integer)")
	for _, size := range []int{0, rowsPerCopy, rowsPerCopy + 1} {
		env.Exec(t, "TRUNCATE numbers")
		numbers := step{"numbers", "n", func(yield func([]any) bool) {
			for n := 0; n < size && yield([]any{n}); {
				n++
			}
		}}
		require.NoError(t, pgx.BeginFunc(t.Context(), env.DB, func(tx pgx.Tx) error {
			written, err := numbers.copy(t.Context(), tx)
			require.Equal(t, size, written)
			return err
		}))
		require.Equal(t, size, env.Count(t, "SELECT count(DISTINCT n) FROM numbers"))
	}
}
