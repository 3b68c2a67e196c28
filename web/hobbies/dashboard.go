package hobbies

import (
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) home(r *request.Request) error {
	if !r.Viewer.SignedIn() {
		return h.Welcome(r)
	}
	dashboard, err := h.Progress.Dashboard(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	summaries, err := h.summariesOf(r, dashboard.Tiles...)
	if err != nil {
		return err
	}
	return r.Page(view.Dashboard(r.View, dashboard, summaries, h.Coach.HasModel()))
}

func (h *Handlers) badge(r *request.Request) error { return r.Fragment(ui.Badge(r.View, false)) }
