package web

import (
	"pastime/internal/feed"
	"pastime/internal/keyword"
	"pastime/internal/search"
	"pastime/internal/viewcount"
	"pastime/web/request"
)

// Discovery is the services through which people find records.
type Discovery struct {
	Feed     *feed.Service
	Search   *search.Service
	Keywords *keyword.Service
	Views    *viewcount.Service
}

func (s *Server) discoveryResources() []request.Resource {
	return []request.Resource{
		{Path: "/feed", Access: request.Readers, Get: s.showFeed},
		{Path: "/search", Access: request.Readers, Get: s.showSearch},
		{Path: "/searches", Get: s.showRecentSearches, Post: s.submitSearch, Delete: s.removeSearches},
	}
}
