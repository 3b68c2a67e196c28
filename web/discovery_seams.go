package web

import (
	"pastime/views"
	"pastime/web/request"
)

// countView follows the opening of a record's page, before its card is drawn.
func (s *Server) countView(*request.Request, *views.Card) {}

// addViews gives cards their view counts.
func (s *Server) addViews(*request.Request, []views.Card) error { return nil }
