package web

import (
	"pastime/internal/reaction"
	"pastime/internal/relation"
	"pastime/web/request"
)

// People is the services of what people do with each other.
type People struct {
	Reactions *reaction.Service
	Relations *relation.Service
}

func (s *Server) peopleResources() []request.Resource {
	return []request.Resource{
		{Path: "/records/:id/reaction", Post: s.react, Put: s.react, Delete: s.withdraw},
	}
}
