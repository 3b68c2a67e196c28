package rediskey

import "time"

// The families for what people do with each other.
var (
	Following = add(Family{"following", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Followers = add(Family{"followers", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Blocks    = add(Family{"blocks", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Unread    = add(Family{"unread", "hash", Cache, 10 * time.Minute, "notify", "filled on a miss"})
)
