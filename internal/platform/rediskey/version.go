package rediskey

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// The oldest Redis that will do: ZMSCORE came with 6.2. Every Valkey is newer, and reports itself as Redis 7.2.
const (
	MinMajor = 6
	MinMinor = 2
)

// A cache that hangs must not hold up the start.
const versionTimeout = 2 * time.Second

// requireVersion refuses an instance with a server that says it is too old.
// One that is down, or that will not say, passes.
func requireVersion(ctx context.Context, instance redis.UniversalClient) error {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	masters, _ := Masters(ctx, instance)
	for _, master := range masters {
		_, version, _ := strings.Cut(master.Info(ctx, "server").Val(), "redis_version:")
		var major, minor int
		if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
			continue
		}
		if major < MinMajor || major == MinMajor && minor < MinMinor {
			return fmt.Errorf("the server is Redis %d.%d, and Pastime needs %d.%d or newer, or Valkey", major, minor, MinMajor, MinMinor)
		}
	}
	return nil
}
