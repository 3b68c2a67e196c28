package config_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/alecthomas/kong"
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

func TestLoopbackIsTrustedUnlessTheSettingIsEmpty(t *testing.T) {
	parse := func() config.Config {
		var c config.Config
		parser, err := kong.New(&c)
		require.NoError(t, err)
		_, err = parser.Parse(nil)
		require.NoError(t, err)
		return c
	}
	t.Setenv("PASTIME_TRUSTED_PROXIES", "")
	t.Setenv("PASTIME_STORAGE_QUOTA", "1.5 GiB")
	assert.Empty(t, parse().TrustedProxies)
	assert.EqualValues(t, 3<<29, parse().StorageQuota)

	require.NoError(t, os.Unsetenv("PASTIME_TRUSTED_PROXIES"))
	assert.Equal(t, "[127.0.0.0/8 ::1/128]", fmt.Sprint(parse().TrustedProxies))
}
