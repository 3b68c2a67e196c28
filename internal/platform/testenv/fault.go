package testenv

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
)

// RequireRefused fails the test unless err refuses a field's value with a message. The field may be empty.
func RequireRefused(tb testing.TB, err error, field, message string) {
	tb.Helper()
	var refusal *fault.Error
	require.ErrorAs(tb, err, &refusal)
	require.Equal(tb, fault.Invalid, refusal.Kind, refusal.Message)
	require.Equal(tb, [2]string{field, message}, [2]string{refusal.Field, refusal.Message})
}
