package rediskey_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/outage"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) {
	logging.Disable() // It prints every failed dial.
	testenv.Main(m)
}

func open(t *testing.T, url string) *rediskey.Redis {
	t.Helper()
	r, err := rediskey.Open(t.Context(), "site", url, "")
	require.NoError(t, err)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// writeEverywhere writes through both instances, with enough tags to reach every master of a Cluster.
func writeEverywhere(t *testing.T, r *rediskey.Redis) error {
	t.Helper()
	for id := range int64(20) {
		if err := r.State.Set(t.Context(), r.Key(rediskey.Rate, rediskey.ID(id)), 1, time.Minute).Err(); err != nil {
			return err
		}
		pipe := r.Cache.Pipeline()
		pipe.Set(t.Context(), r.Key(rediskey.FeedOrder, rediskey.ID(id)), 1, time.Minute)
		if _, err := pipe.Exec(t.Context()); err != nil {
			return err
		}
	}
	return nil
}

func TestWritesGoOnAfterAMasterIsLost(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*redisrig.Rig) (*redisrig.Group, error){
		"Sentinel": func(rig *redisrig.Rig) (*redisrig.Group, error) { return rig.Sentinel(t.Context()) },
		"Cluster":  func(rig *redisrig.Rig) (*redisrig.Group, error) { return rig.Cluster(t.Context(), 1) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			group, err := start(testenv.Rig(t))
			require.NoError(t, err)
			r := open(t, group.URL)
			require.NoError(t, redisrig.Await(t.Context(), func() error { return writeEverywhere(t, r) }))
			masters, err := rediskey.Masters(t.Context(), r.State)
			require.NoError(t, err)
			require.Len(t, masters, len(group.Masters))
			require.ErrorContains(t, masters[0].FlushAll(t.Context()).Err(), "NOPERM")

			group.Masters[0].Kill()

			require.NoError(t, redisrig.Await(t.Context(), func() error {
				err := writeEverywhere(t, r)
				assert.True(t, err == nil || outage.Is(err), "%v would be a 500", err)
				return err
			}))
		})
	}
}

func TestTLSIsSpokenAndAnUnknownCertificateRefused(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil) // for its self-signed certificate
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(file, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	port, err := redisrig.FreePort()
	require.NoError(t, err)
	_, err = testenv.Rig(t).Single(t.Context(), "tls-port "+port, "tls-cert-file "+file, "tls-key-file "+file, "tls-auth-clients no")
	require.NoError(t, err)

	_, err = rediskey.Open(t.Context(), "site", "rediss://127.0.0.1:"+port+"?read_timeout=20s", "")
	require.ErrorContains(t, err, "certificate")
	require.NoError(t, writeEverywhere(t, open(t, "rediss://127.0.0.1:"+port+"?skip_verify=true&read_timeout=20s")))
}

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"redis://me:hunter2/x@127.0.0.1:1":                      "percent-encoded",
		"redis://me:12/hunter2@127.0.0.1:1":                     "percent-encoded",
		"redis+ring://me:hunter2@127.0.0.1:1":                   "redis+cluster://",
		"redis+sentinel://me:hunter2@127.0.0.1:1":               "master_name",
		"redis+cluster://me:hunter2@127.0.0.1:1?read_only=true": "replicas",
	} {
		_, err := rediskey.Open(t.Context(), "site", url, "")
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestAStalledCacheIsSkippedAndForgetsWhatMissedAWrite(t *testing.T) {
	t.Parallel()
	server, err := testenv.Rig(t).Single(t.Context())
	require.NoError(t, err)
	r, ctx := open(t, server.URL), t.Context()
	dropped, followed, untouched := r.Key(rediskey.Viewer, "1"), r.Key(rediskey.Reactions, "1"), r.Key(rediskey.Viewer, "2")
	require.NoError(t, server.Admin.MSet(ctx, dropped, "old", followed, "old", untouched, "good").Err())

	require.NoError(t, server.Pause())
	for range 3 {
		require.True(t, outage.Is(r.Cache.Get(ctx, untouched).Err()))
	}
	pipe := r.Cache.Pipeline()
	unlink := pipe.Unlink(ctx, dropped)
	_, _ = pipe.Exec(ctx)
	require.ErrorIs(t, unlink.Err(), outage.ErrAway)
	require.ErrorIs(t, r.Cache.Eval(ctx, "return 1", []string{followed}).Err(), outage.ErrAway)
	require.NoError(t, server.Resume())

	require.Eventually(t, func() bool {
		return r.Cache.Get(ctx, untouched).Val() == "good" && server.Admin.Exists(ctx, dropped, followed).Val() == 0
	}, time.Minute, 20*time.Millisecond)
}
