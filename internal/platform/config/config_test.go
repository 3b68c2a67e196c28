package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
)

func TestThePublicAddressFollowsFromWhereTheSiteListens(t *testing.T) {
	t.Parallel()
	for addr, want := range map[string]string{
		"127.0.0.1:8080": "http://127.0.0.1:8080",
		"[::1]:8080":     "http://[::1]:8080",
		":8080":          "http://localhost:8080",
	} {
		c := config.Config{Addr: addr, Timezone: "UTC", DataDir: "data", PhotoMemory: 512e6}
		require.NoError(t, c.Complete())
		assert.Equal(t, want, c.URL)
	}
}
