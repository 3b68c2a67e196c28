// Package review serves the review of a month or a year.
package review

import (
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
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
	span, date := day.Month, r.Param("period")+"-01"
	if len(date) == len("YYYY-01") {
		span, date = day.Year, date+"-01"
	}
	first, err := day.Parse(date)
	if err != nil {
		return fault.ErrNotFound
	}
	found, err := h.Reviews.Of(r.Context(), r.Viewer, span, first)
	if err != nil {
		return err
	}
	return r.Page(view.ReviewPage(r.View, found))
}
