// Package review serves the review of a month or a year.
package review

import (
	"pastime/internal/platform/day"
	"pastime/internal/review"
	view "pastime/views/review"
	"pastime/views/ui"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Reviews *review.Service
}

// Routes lists the area's pages.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/review", Get: thisMonth},
		{Path: "/review/:period", Get: h.showReview},
	}
}

func thisMonth(r *request.Request) error { return r.Redirect(ui.ReviewPath(day.MonthOf(r.View.Today))) }

func (h *Handlers) showReview(r *request.Request) error {
	span, first, err := r.PeriodParam()
	if err != nil {
		return err
	}
	found, err := h.Reviews.Of(r.Context(), r.Viewer, span, first)
	if err != nil {
		return err
	}
	return r.Page(view.ReviewPage(r.View, found))
}
