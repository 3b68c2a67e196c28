package rediskey_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/redisrig"
	"pastime/internal/platform/session"
	"pastime/internal/platform/testenv"
)

// quoted returns each match of a pattern's group in one of the repository's files.
func quoted(t *testing.T, file, pattern string) (found []string) {
	t.Helper()
	text, err := os.ReadFile("../../../" + file)
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
		found = append(found, match[1])
	}
	require.NotEmpty(t, found, "%s has nothing like %s", file, pattern)
	return found
}

func TestTheDocumentedRedisKeepsSignInsOverARestart(t *testing.T) {
	t.Parallel()
	settings := append(quoted(t, "docs/operator/operations.md", `(?m)^(user .*)$`), "appendonly yes")
	requireSignInsKept(t, settings, nil)
}

func TestComposesRedisKeepsSignInsOverARestart(t *testing.T) {
	t.Parallel()
	command := quoted(t, "deploy/compose.yaml", `(?s)\n  state:\n.*?redis-server (.*?)\n    \w`)[0]
	command = strings.NewReplacer(`"`, "", "${REDIS_PASSWORD:?}", "PASSWORD").Replace(command)
	requireSignInsKept(t, nil, strings.Fields(command))
}

// Redis replays the transactions in its append-only file with the default user's rights.
func requireSignInsKept(t *testing.T, settings, flags []string) {
	t.Helper()
	ctx, mina := t.Context(), session.Identity{Account: 7, Device: 3}
	server, err := testenv.Rig(t).Custom(ctx, settings, flags...)
	require.NoError(t, err)
	r := open(t, "redis://pastime:PASSWORD@"+server.Addr+"?read_timeout=20s")
	sessions := session.NewStore(r, time.Now, true)
	token, err := sessions.Issue(ctx, mina, session.UsualLifetime)
	require.NoError(t, err)

	_ = r.State.Shutdown(ctx).Err() // The server hangs up instead of answering.
	server.Kill()
	require.NoError(t, server.Start(ctx))
	require.NoError(t, redisrig.Await(ctx, func() error { return r.State.Ping(ctx).Err() }))

	who, _, err := sessions.Rotate(ctx, token.Value)
	require.NoError(t, err)
	require.Equal(t, mina, who)
	require.ErrorContains(t, server.Admin.Get(ctx, "key").Err(), "NOAUTH", "the default user stays shut out")
	require.ErrorContains(t, r.State.FlushAll(ctx).Err(), "NOPERM")
}
