package admin

import (
	"pastime/internal/about"
	"pastime/internal/admin"
	"pastime/internal/doctor"
	view "pastime/views/admin"
	"pastime/web/request"
)

// Start is the admin's first page: whether the site is ready for other people, and what it says of itself.
type Start struct {
	Admin  *admin.Service
	About  *about.Service
	Doctor *doctor.Service

	Signup  string // the site's setting
	CanMail bool
}

// Routes lists its page and action.
func (h *Start) Routes() []request.Route {
	return forAdmins([]request.Route{{Path: view.StartPath, Get: h.start, Put: h.describe, Slow: request.Always}})
}

func (h *Start) start(r *request.Request) (err error) {
	page := view.Start{Checklist: h.Doctor.Checklist(r.Context()), Signup: h.Signup, CanMail: h.CanMail}
	if page.About, err = h.About.Get(r.Context()); err != nil {
		return err
	}
	return r.Page(view.StartPage(r.View, page, r.Form))
}

func (h *Start) describe(r *request.Request) error {
	change := about.Change{Name: r.Text("name"), Text: r.Text("about"), Rules: r.Text("rules"), Version: r.Version()}
	if err := h.Admin.Describe(r.Context(), r.Viewer, change); err != nil {
		return r.Redraw(err, h.start)
	}
	return r.Tell("notice.saved", view.StartPath)
}
