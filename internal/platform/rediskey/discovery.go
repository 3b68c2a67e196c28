package rediskey

import "time"

// Closing a day removes its counts. This lifetime is for a site that is never started again.
const unclosed = 8 * 24 * time.Hour

// The families of search, keywords, view counts and the feeds' tabs.
var (
	RecentSearches = add(Family{"recent-searches", "zset", State, 30 * 24 * time.Hour, "search", "starts afresh"})
	SearchResults  = add(Family{"search-results", "string", Cache, 10 * time.Minute, "search", "filled on a miss"})
	SearchStats    = add(Family{"search-stats", "hash", Cache, unclosed, "search", "starts afresh"})
	Keywords       = add(Family{"keywords", "zset", State, unclosed, "keyword", "goes on from the saved counts"})
	KeywordGuard   = add(Family{"keyword-guard", "zset", State, unclosed, "keyword", "starts afresh"})
	Popular        = add(Family{"popular", "hash", Cache, 10 * time.Minute, "keyword", "filled on a miss"})
	Views          = add(Family{"views", "zset", State, unclosed, "viewcount", "goes on from the saved counts"})
	ViewGuard      = add(Family{"view-guard", "zset", State, time.Hour, "viewcount", "starts afresh"})
	ViewSalt       = add(Family{"view-salt", "string", State, 27 * time.Hour, "viewcount", "drawn again"})
	DayIndex       = add(Family{"day-index", "zset", State, unclosed, "tally", "written with each count"})
	Categories     = add(Family{"categories", "hash", Cache, 10 * time.Minute, "feed", "filled on a miss"})
)
