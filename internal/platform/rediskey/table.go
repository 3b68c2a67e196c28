// Package rediskey is the one table of Redis keys, and the only way to name one.
package rediskey

import (
	"math/rand/v2"
	"time"
)

// Instance is one of the two roles that a Redis server plays. One server may play both.
type Instance string

// The instances.
const (
	State Instance = "state" // must not evict: it holds what cannot be derived
	Cache Instance = "cache" // may evict any key
)

// Family describes the keys that share a purpose.
type Family struct {
	Name     string
	Type     string // as the TYPE command reports it
	Instance Instance
	Lifetime time.Duration // the longest that a key lives; 0 for ever
	Owner    string        // the package that writes it
	Rebuilt  string        // what brings it back when it is lost
}

const week = 7 * 24 * time.Hour

// The families of sign-ins, hobbies and the ranking. docs/contributor/redis.md describes each, and a test holds the two together.
var (
	Session   = add(Family{"session", "hash", State, 30 * time.Minute, "session", "from the refresh token"})
	Device    = add(Family{"device", "hash", State, 180 * 24 * time.Hour, "session", "by signing in"})
	Attempt   = add(Family{"attempt", "string", State, 15 * time.Minute, "auth", "by trying again"})
	Rate      = add(Family{"rate", "string", State, time.Hour, "ratelimit", "starts afresh"})
	Ranking   = add(Family{"ranking", "zset", Cache, 0, "rank", "replayed from the score table"})
	FeedOrder = add(Family{"feed-order", "string", Cache, 15 * time.Minute, "feed", "readers go on by score and id"})
	Today     = add(Family{"today", "hash", Cache, 10 * time.Minute, "hobby", "filled on a miss"})
	Reactions = add(Family{"reactions", "zset", Cache, 10 * time.Minute, "reaction", "filled on a miss"})
	Reacted   = add(Family{"reacted", "zset", Cache, 10 * time.Minute, "reaction", "filled on a miss"})
	MirrorLog = add(Family{"mirror-log", "hash", Cache, time.Minute, "mirror", "not needed"})
	Viewer    = add(Family{"viewer", "hash", Cache, 10 * time.Minute, "account", "filled on a miss"})
)

// The families for what people do with each other.
var (
	Following = add(Family{"following", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Followers = add(Family{"followers", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Blocks    = add(Family{"blocks", "zset", Cache, 10 * time.Minute, "relation", "filled on a miss"})
	Unread    = add(Family{"unread", "hash", Cache, 10 * time.Minute, "notification", "filled on a miss"})
)

// Closing a day removes its counts. This lifetime is for a site that is never started again.
const unclosed = 8 * 24 * time.Hour

// The families of search, keywords and view counts.
var (
	RecentSearches = add(Family{"recent-searches", "zset", State, 30 * 24 * time.Hour, "search", "starts afresh"})
	SearchResults  = add(Family{"search-results", "hash", Cache, 10 * time.Minute, "search", "filled on a miss"})
	SearchStats    = add(Family{"search-stats", "hash", Cache, unclosed, "search", "starts afresh"})
	Keywords       = add(Family{"keywords", "zset", State, unclosed, "keyword", "goes on from the saved counts"})
	KeywordGuard   = add(Family{"keyword-guard", "zset", State, unclosed, "keyword", "starts afresh"})
	Popular        = add(Family{"popular", "hash", Cache, 10 * time.Minute, "keyword", "filled on a miss"})
	Views          = add(Family{"views", "zset", State, unclosed, "viewcount", "goes on from the saved counts"})
	ViewGuard      = add(Family{"view-guard", "zset", State, time.Hour, "viewcount", "starts afresh"})
	ViewSalt       = add(Family{"view-salt", "string", State, 27 * time.Hour, "viewcount", "drawn again"})
	DayIndex       = add(Family{"day-index", "zset", State, unclosed, "counter", "written with each count"})
)

// The coach's families. A quota lasts for the rest of its day, which may have 26 hours, and one hour more.
var (
	Quota   = add(Family{"quota", "zset", State, 27 * time.Hour, "coach", "not needed: a row backs each reservation"})
	Summary = add(Family{"summary", "hash", Cache, week, "coach", "written again on a miss"})

	ModelQueue = add(Family{"model-queue", "zset", State, time.Minute, "coach", "each call takes a place again"})
)

// Table lists every family.
var Table []*Family

func add(f Family) *Family {
	Table = append(Table, &f)
	return &f
}

// Jittered returns the lifetime less up to a tenth, so that keys filled together do not expire together.
func (f *Family) Jittered() time.Duration {
	return f.Lifetime - rand.N(f.Lifetime/10)
}
