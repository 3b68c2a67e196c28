package app

import (
	"pastime/internal/feed"
	"pastime/internal/search"
)

// wireDiscovery builds the feeds and search.
func (a *App) wireDiscovery() {
	a.Feed = feed.New(a.DB, a.Redis, a.Records, a.Ranking, a.Now)
	a.Search = search.New(a.DB, a.Records)
}
