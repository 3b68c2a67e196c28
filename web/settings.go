package web

import (
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) settings(r *request.Request) error { return r.Page(views.SettingsPage(r.View)) }
