package web

import (
	"pastime/internal/platform/fault"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) addActivity(r *request.Request) error {
	if err := s.Hobbies.AddActivity(r.Context(), r.Viewer, r.ID(), r.Value("activity")); err != nil {
		return r.Redraw(err, s.showHobby)
	}
	return r.Done(views.HobbyPath(r.ID()) + "#activities")
}

func (s *Server) removeActivity(r *request.Request) error {
	if err := s.Hobbies.RemoveActivity(r.Context(), r.Viewer, r.ID(), r.IDParam("activity")); err != nil {
		return err
	}
	return r.Done(views.HobbyPath(r.ID()) + "#activities")
}

// copyActivityForm asks which of the viewer's hobbies a record's activity should go to.
func (s *Server) copyActivityForm(r *request.Request) error {
	activity, err := s.activityOfRecord(r)
	if err != nil {
		return err
	}
	hobbies, err := s.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	if err != nil {
		return err
	}
	return r.Page(views.CopyActivityPage(r.View, r.ID(), activity, hobbies))
}

func (s *Server) copyActivity(r *request.Request) error {
	activity, err := s.activityOfRecord(r)
	if err != nil {
		return err
	}
	if err := s.Hobbies.AddActivity(r.Context(), r.Viewer, r.IDField("hobby"), activity); err != nil {
		return err
	}
	return r.Tell("notice.activity_copied", views.RecordPath(r.ID()))
}

func (s *Server) activityOfRecord(r *request.Request) (string, error) {
	card, err := s.Records.Card(r.Context(), r.Viewer, r.ID())
	if err == nil && card.Activity == "" {
		err = fault.ErrNotFound
	}
	return card.Activity, err
}
