package hobbies

import (
	"cmp"

	"pastime/internal/platform/day"
	"pastime/internal/stats"
	view "pastime/views/hobbies"
	"pastime/web/request"
)

func (h *Handlers) showStats(r *request.Request) (err error) {
	var page view.Stats
	if page.Heading, err = h.heading(r); err != nil {
		return err
	}
	focus := stats.Focus{By: day.Span(r.Value("by")), Year: *cmp.Or(r.Number("year"), new(0))}
	focus.Until, _ = day.Parse(r.Value("until")) // Whatever cannot be read is the latest.
	if page.Stats, err = h.Stats.Of(r.Context(), r.Viewer, page.Owner, page.Hobby, focus); err != nil {
		return err
	}
	return r.Page(view.StatsPage(r.View, page))
}
