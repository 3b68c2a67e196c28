package rediskey_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/rediskey"
)

func TestTheManualListsEveryKeyAsTheTableDoes(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../../docs/contributor/redis.md")
	require.NoError(t, err)
	// A row reads: key | type | instance | lifetime | what it holds | how it comes back.
	var listed, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+):[^|]+\\| (\\w+) \\| (\\w+) \\| ([^|]+) \\|").FindAllStringSubmatch(string(manual), -1) {
		listed = append(listed, fmt.Sprint(row[1:]))
	}
	for _, f := range rediskey.Table {
		lifetime := fmt.Sprintf("%.0f min", f.Lifetime.Minutes())
		switch hours := int(f.Lifetime.Hours()); {
		case f.Lifetime == 0:
			lifetime = "kept"
		case hours >= 48 && hours%24 == 0:
			lifetime = fmt.Sprintf("%d days", hours/24)
		case hours > 0:
			lifetime = fmt.Sprintf("%d h", hours)
		}
		want = append(want, fmt.Sprint([]string{f.Name, f.Type, string(f.Instance), lifetime}))
	}
	assert.ElementsMatch(t, want, listed)
}
