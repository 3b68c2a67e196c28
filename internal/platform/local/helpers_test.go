package local

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
)

func both(dir string) Options { return Options{Dir: dir, Postgres: true, Redis: true, Scratch: true} }

// redisOnly serves the tests that need some server, since Redis starts at once.
func redisOnly(dir string) Options { return Options{Dir: dir, Redis: true, Scratch: true} }

// open calls Start or Join, and closes the servers when the test ends.
func open(t *testing.T, how func(context.Context, Options) (*Servers, error), o Options) *Servers {
	t.Helper()
	s, err := how(t.Context(), o)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// eventually waits for try to succeed.
func eventually(t *testing.T, try func(context.Context) error) {
	t.Helper()
	must(t, retry(t.Context(), 20*time.Second, func(ctx context.Context) error {
		if err := try(ctx); err != nil {
			return errors.Join(errNotYet, err)
		}
		return nil
	}))
}

// publicDir is a temporary folder that, unlike t.TempDir, another user can enter.
func publicDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "local") //nolint:usetesting // See above.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	must(t, os.Chmod(dir, 0o755))
	return dir
}

//nolint:gosec // Another user must be able to run it.
func writeProgram(t *testing.T, path string, code []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, code, 0o755))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

// query runs statements and returns the first value of the last one, if any.
func query(t *testing.T, s *Servers, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.DatabaseURL)
	must(t, err)
	defer func() { must(t, conn.Close(t.Context())) }()
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	must(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

func redisClient(t *testing.T, url string) *redis.Client {
	t.Helper()
	options, err := redis.ParseURL(url)
	must(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// writeData puts a value in each server for wantData to find.
func writeData(t *testing.T, s *Servers) {
	t.Helper()
	if s.DatabaseURL != "" {
		query(t, s, "CREATE TABLE hobby AS SELECT '등산' AS name")
	}
	must(t, redisClient(t, s.RedisURL).Set(t.Context(), "hobby", "등산", 0).Err())
}

func wantData(t *testing.T, s *Servers) {
	t.Helper()
	if s.DatabaseURL != "" {
		if got := query(t, s, "SELECT name FROM hobby"); got != "등산" {
			t.Errorf("PostgreSQL holds %q, want 등산", got)
		}
	}
	if got, err := redisClient(t, s.RedisURL).Get(t.Context(), "hobby").Result(); got != "등산" {
		t.Errorf("Redis holds %q (%v), want 등산", got, err)
	}
}
