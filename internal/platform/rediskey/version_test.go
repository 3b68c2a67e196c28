package rediskey_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
)

// posingAs starts a server on which INFO is really GET, so that a key holds what it reports.
func posingAs(t *testing.T, info string) (url string) {
	t.Helper()
	server, err := testenv.Rig(t).Single(t.Context(), `rename-command info ""`, "rename-command get info")
	require.NoError(t, err)
	require.NoError(t, server.Admin.Set(t.Context(), "server", "# Server\r\n"+info+"\r\n", 0).Err())
	return server.URL + "?read_timeout=20s"
}

func TestOnlyARedisThatSaysItIsTooOldIsRefused(t *testing.T) {
	t.Parallel()
	old, enough := posingAs(t, "redis_version:6.0.16"), posingAs(t, "redis_version:6.2.0")
	valkey := posingAs(t, "redis_version:7.2.4\r\nserver_name:valkey\r\nvalkey_version:9.1.0")
	silent, err := testenv.Rig(t).Single(t.Context(), "user quiet on >quiet ~* +@all -info")
	require.NoError(t, err)

	const cause = ": the server is Redis 6.0, and Pastime needs 6.2 or newer, or Valkey"
	for name, c := range map[string]struct{ state, cache, want string }{
		"an old state instance": {old, enough, "REDIS_URL" + cause},
		"an old cache":          {enough, old, "REDIS_CACHE_URL" + cause},
		"6.2 and Valkey":        {enough, valkey, ""},
		"INFO is denied":        {"redis://quiet:quiet@" + silent.Addr, "", ""},
		"the cache is down":     {enough, "unix://" + filepath.Join(t.TempDir(), "none"), ""},
	} {
		r, err := rediskey.Open(t.Context(), "site", c.state, c.cache)
		if c.want != "" {
			require.ErrorContains(t, err, c.want, name)
			continue
		}
		require.NoError(t, err, name)
		require.NoError(t, r.Close())
	}
}
