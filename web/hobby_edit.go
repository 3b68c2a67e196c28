package web

import (
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) editHobby(r *request.Request) error {
	h, err := s.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	shared, err := s.Records.Shared(r.Context(), r.Viewer, h.ID)
	if err != nil {
		return err
	}
	return r.Page(views.EditHobbyPage(r.View, h, shared, r.Form))
}

// changeHobby adds to an edit all else that the form holds. The page is one form, so each of its buttons saves all that is on it.
func (s *Server) changeHobby(r *request.Request, e hobby.Edit, notice, then string) error {
	e.Change, e.Version, e.NarrowRecords = hobbyChange(r), r.Version(), r.Value("narrow_records") != ""
	if offered, dates := r.Value("offered_pause"), r.Value("first")+"/"+r.Value("last"); offered != "" && dates != offered && dates != "/" {
		e.Pause = pauseDays(r)
	}
	err := r.Err()
	if err == nil {
		err = s.Records.UpdateHobby(r.Context(), r.Viewer, r.ID(), e)
	}
	if err != nil {
		return r.Redraw(err, s.editHobby)
	}
	return r.Tell(notice, then)
}

func pauseDays(r *request.Request) *day.Range {
	return &day.Range{First: r.Date("first"), Last: r.Date("last")}
}

func (s *Server) updateHobby(r *request.Request) error {
	return s.changeHobby(r, hobby.Edit{}, "notice.saved", views.HobbyPath(r.ID()))
}

func (s *Server) pause(r *request.Request) error {
	return s.changeHobby(r, hobby.Edit{Pause: pauseDays(r)}, "notice.paused", views.HobbyPath(r.ID()))
}

func (s *Server) unpause(r *request.Request) error {
	d, err := pathDay(r)
	if err != nil {
		return err
	}
	return s.changeHobby(r, hobby.Edit{Unpause: &d}, "notice.unpaused", views.HobbyPath(r.ID()))
}

func (s *Server) resume(r *request.Request) error {
	return s.changeHobby(r, hobby.Edit{Resume: true}, "notice.resumed", views.HobbyPath(r.ID()))
}

func (s *Server) archiveHobby(r *request.Request) error {
	return s.changeHobby(r, hobby.Edit{Archived: new(true)}, "notice.hobby_archived", "/hobbies")
}

func (s *Server) restoreHobby(r *request.Request) error {
	return s.changeHobby(r, hobby.Edit{Archived: new(false)}, "notice.hobby_restored", views.HobbyPath(r.ID()))
}
