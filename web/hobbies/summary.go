package hobbies

import (
	"net/http"
	"time"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/progress"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

// summaryWait is how long a program's request waits for a summary's job. A page's request never waits.
const summaryWait = 4 * time.Second

func waitsForSummary(r *http.Request) bool { return !fromPage(r) && r.URL.Query().Get("page") == "" }

// summary is a fragment, which a browser without JavaScript opens as a page.
func (h *Handlers) summary(r *request.Request) error {
	if waitsForSummary(r.HTTP) {
		return h.awaitSummary(r)
	}
	summary, err := h.Coach.Summary(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if r.Value("page") != "" {
		return r.Page(view.SummaryPage(r.View, r.ID(), summary))
	}
	return r.Fragment(ui.Summary(r.View, summary))
}

// awaitSummary answers with the summary or with nothing, and says when to ask again if it is still being written.
func (h *Handlers) awaitSummary(r *request.Request) error {
	summary, err := h.Coach.AwaitSummary(r.Context(), r.Viewer, r.ID(), summaryWait)
	if err != nil {
		return err
	}
	if summary.Pending {
		r.Response.Header().Set("Retry-After", "1")
		summary = coach.Summary{}
	}
	return r.Fragment(ui.Summary(r.View, summary))
}

// summariesOfDay makes built-in summaries from what the dashboard has read, so that it stays one statement.
func (h *Handlers) summariesOfDay(r *request.Request, d progress.Dashboard) (map[int64]coach.Summary, error) {
	if h.Coach.HasModel() {
		return h.summariesOf(r, d.Tiles...)
	}
	summaries := make(map[int64]coach.Summary, len(d.Tiles))
	for i, t := range d.Tiles {
		summaries[t.Hobby.ID] = coach.BuiltInSummary(t.Hobby, t.Today.Day, d.Lately[i])
	}
	return summaries, nil
}

// summariesOf returns the summaries that some tiles have, by hobby, and has the rest written.
func (h *Handlers) summariesOf(r *request.Request, tiles ...progress.Tile) (map[int64]coach.Summary, error) {
	var due []hobby.Hobby
	for _, t := range tiles {
		if t.Hobby.AccountID == r.Viewer.ID && t.Lately >= coach.RecordsForSummary {
			due = append(due, t.Hobby)
		}
	}
	if len(due) == 0 {
		return nil, nil
	}
	return h.Coach.Summaries(r.Context(), r.Viewer, due)
}
