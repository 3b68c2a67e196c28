package web

import (
	"net/http"

	"pastime/internal/notify"
	"pastime/views"
	"pastime/web/request"
)

// inbox shows a page of notifications, which counts as reading them.
func (s *Server) inbox(r *request.Request) error {
	page, err := s.Inbox.Inbox(r.Context(), r.Viewer, r.IDField("before"))
	if err == nil && r.HTTP.Method == http.MethodGet {
		err = s.Inbox.Seen(r.Context(), r.Viewer, page)
	}
	switch {
	case err != nil:
		return err
	case r.Targets("inbox"):
		return r.Fragment(views.Inbox(r.View, page))
	case r.Partial():
		return r.Fragment(views.InboxRows(r.View, page))
	}
	return r.Page(views.InboxPage(r.View, page))
}

func (s *Server) unread(r *request.Request) (err error) {
	if r.View.Unread, err = s.Inbox.Unread(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Fragment(views.Unread(r.View))
}

func (s *Server) readAll(r *request.Request) error {
	if err := s.Inbox.SeenAll(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Done(views.InboxPath)
}

func (s *Server) switches(r *request.Request) error {
	wanted, err := s.Inbox.Wanted(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	reminders, err := s.Reminders.All(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(views.SwitchesPage(r.View, wanted, reminders, s.Mailer.Configured(), r.Form))
}

func (s *Server) saveSwitches(r *request.Request) error {
	var wanted []notify.Kind
	for _, kind := range r.Form.Values["kind"] {
		wanted = append(wanted, notify.Kind(kind))
	}
	if err := s.Inbox.Want(r.Context(), r.Viewer, wanted, r.Version()); err != nil {
		return r.Redraw(err, s.switches)
	}
	return r.Tell("notice.switches_saved", views.SwitchesPath)
}
