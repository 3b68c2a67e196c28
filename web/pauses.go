package web

import (
	"pastime/internal/platform/day"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) pause(r *request.Request) error {
	days := day.Range{First: r.Date("first"), Last: r.Date("last")}
	if err := r.Err(); err != nil {
		return r.Redraw(err, s.editHobby)
	}
	if err := s.Hobbies.Pause(r.Context(), r.Viewer, r.ID(), days); err != nil {
		return r.Redraw(err, s.editHobby)
	}
	return r.Tell("notice.paused", views.HobbyPath(r.ID()))
}

func (s *Server) unpause(r *request.Request) error {
	d, err := pathDay(r)
	if err != nil {
		return err
	}
	if err := s.Hobbies.Unpause(r.Context(), r.Viewer, r.ID(), d); err != nil {
		return err
	}
	return r.Tell("notice.unpaused", views.HobbyPath(r.ID()))
}
