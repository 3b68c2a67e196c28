package testenv

import (
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/postgres"
)

// Plans runs do and returns PostgreSQL's plans for the queries that it sent, one after another.
func (e *Env) Plans(tb testing.TB, do func()) string {
	tb.Helper()
	e.Exec(tb, "VACUUM ANALYZE")
	var plans []string
	for _, query := range e.Watch(do).Queries {
		if !strings.Contains(query.SQL, "SELECT") {
			continue
		}
		args := slices.DeleteFunc(slices.Clone(query.Args), func(arg any) bool {
			_, isMode := arg.(pgx.QueryExecMode)
			return isMode
		})
		lines, err := postgres.Values[string](tb.Context(), e.DB, "EXPLAIN "+query.SQL, args...)
		require.NoError(tb, err)
		plans = append(plans, lines...)
	}
	require.NotEmpty(tb, plans, "no query was sent")
	return strings.Join(plans, "\n")
}
