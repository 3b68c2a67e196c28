package web

import (
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) reminderForm(r *request.Request) error {
	setting, err := s.Reminders.Of(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(views.ReminderForm(r.View, setting, r.Form))
	}
	return r.Page(views.ReminderPage(r.View, setting, r.Form))
}

func (s *Server) saveReminder(r *request.Request) error {
	hour, err := r.Number("hour"), r.Err()
	if err == nil {
		hour, err = s.Reminders.Set(r.Context(), r.Viewer, r.ID(), hour, r.Version())
	}
	if err != nil {
		return r.Redraw(err, s.reminderForm)
	}
	if hour == nil {
		return r.Tell("notice.reminder_off", views.HobbyPath(r.ID()))
	}
	return r.Tell("notice.reminder_on", views.HobbyPath(r.ID()))
}
