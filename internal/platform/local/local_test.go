package local

import (
	"context"
	"os"
	"path/filepath"
	"testing"
)

func TestServersAreConfiguredAsPromised(t *testing.T) {
	t.Parallel()
	dir := publicDir(t)
	s := open(t, Start, Options{Dir: dir, Postgres: true, Redis: true})

	for setting, want := range map[string]string{
		"listen_addresses": "", "server_encoding": "UTF8", "is_superuser": "on", "jit": "off", "fsync": "on",
	} {
		if got := query(t, s, "SHOW "+setting); got != want {
			t.Errorf("PostgreSQL's %s is %q, want %q", setting, got, want)
		}
	}
	if got := query(t, s, "SELECT DISTINCT datcollate || datctype FROM pg_database"); got != "CC" {
		t.Errorf("collation and character type are %q, want C for both", got)
	}

	config, err := redisClient(t, s.RedisAdminURL()).ConfigGet(t.Context(), "*").Result()
	must(t, err)
	for setting, want := range map[string]string{
		"port": "0", "appendonly": "yes", "appendfsync": "everysec", "aof-use-rdb-preamble": "yes", "maxmemory-policy": "noeviction",
	} {
		if got := config[setting]; got != want {
			t.Errorf("Redis's %s is %q, want %q", setting, got, want)
		}
	}

	wantMode(t, dir, 0o755)
	for _, private := range []string{"postgres", "postgres/.s.PGSQL.5432", "redis", "redis/redis.sock"} {
		wantMode(t, filepath.Join(dir, private), 0o700)
	}
}

func TestOnlyTheRedisAdminMayListOrFlush(t *testing.T) {
	t.Parallel()
	s := open(t, Start, redisOnly(t.TempDir()))
	site, admin := redisClient(t, s.RedisURL), redisClient(t, s.RedisAdminURL())

	for _, command := range [][]any{{"KEYS", "*"}, {"FLUSHALL"}, {"FLUSHDB"}} {
		wantError(t, site.Do(t.Context(), command...).Err(), "NOPERM")
		must(t, admin.Do(t.Context(), command...).Err())
	}
	must(t, site.Publish(t.Context(), "nudge", "").Err())
	must(t, site.Eval(t.Context(), "return redis.call('INCR', KEYS[1])", []string{"n"}).Err())
}

func TestCloseStopsTheServersAndTheDataOutlivesAPowerCutsLeftovers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "postgres/data.new/PG_VERSION"), "half made")
	first := open(t, Start, both(dir))
	writeData(t, first)
	pids := serverPIDs(t, first)
	must(t, first.Close())
	must(t, gone(pids))

	writeFile(t, filepath.Join(dir, "postgres/data/postmaster.pid"), "")
	writeFile(t, filepath.Join(dir, "postgres/.s.PGSQL.5432.lock"), "")
	writeFile(t, filepath.Join(dir, "postgres/.s.PGSQL.5432"), "")
	writeFile(t, filepath.Join(dir, "redis/redis.sock"), "")

	second := open(t, Start, both(dir))
	wantData(t, second)
	if got := query(t, second, "SELECT current_setting('fsync') || ' ' || current_setting('max_connections')"); got != "off 300" {
		t.Errorf("scratch fsync and max_connections are %q, want off 300", got)
	}
}

func TestServersOutliveTheContextOfTheirStart(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	s, err := Start(ctx, redisOnly(t.TempDir()))
	cancel()
	must(t, err)
	writeData(t, s)
	wantData(t, s)
	must(t, s.Close())
}

func TestAskingForNoServerTouchesNothing(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	if s := open(t, Start, Options{Dir: dir}); s.DatabaseURL+s.RedisURL+s.RedisAdminURL() != "" {
		t.Errorf("got URLs: %+v", s)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was created")
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}
