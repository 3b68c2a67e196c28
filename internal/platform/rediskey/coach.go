package rediskey

import "time"

// The coach's families. A quota lasts for the rest of its day, which may have 26 hours, and one hour more.
var (
	Quota   = add(Family{"quota", "zset", State, 27 * time.Hour, "coach", "not needed: a row backs each reservation"})
	Summary = add(Family{"summary", "hash", Cache, week, "coach", "written again on a miss"})
)
