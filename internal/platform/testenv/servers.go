package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/redisrig"
)

// Each test's database is a copy of this one, which is migrated once.
const template = "migrated"

var (
	shared      *local.Servers
	folder      string
	rig         *redisrig.Rig
	startsOnce  = sync.OnceValue(start)
	clusterOnce = sync.OnceValues(func() (*redisrig.Group, error) { return rig.Cluster(context.Background(), 0) })
)

// Main runs a package's tests. Private servers start when the first test needs them, and stop at the end.
func Main(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "pastime-test"); err == nil {
		rig = redisrig.New(folder)
		m.Run()
		rig.Close()
		if shared != nil {
			err = shared.Close()
		}
		err = errors.Join(err, os.RemoveAll(folder))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func sharedServers(tb testing.TB) *local.Servers {
	tb.Helper()
	require.NotEmpty(tb, folder, "the package's TestMain must call testenv.Main")
	require.NoError(tb, startsOnce())
	return shared
}

// sharedRedisURL is the private Redis or, with PASTIME_TEST_REDIS=cluster, a Cluster of three masters.
func sharedRedisURL(tb testing.TB) string {
	tb.Helper()
	private := sharedServers(tb).RedisURL
	if os.Getenv("PASTIME_TEST_REDIS") != "cluster" {
		return private
	}
	cluster, err := clusterOnce()
	require.NoError(tb, err)
	return cluster.URL
}

func start() (err error) {
	ctx := context.Background()
	if shared, err = local.Start(ctx, local.Options{Dir: folder, Postgres: true, Redis: true, Scratch: true}); err != nil {
		return err
	}
	if err := administer("CREATE DATABASE " + template); err != nil {
		return err
	}
	pool, err := postgres.Open(ctx, databaseURL(template))
	if err != nil {
		return err
	}
	defer pool.Close()
	return postgres.Migrate(ctx, pool)
}
