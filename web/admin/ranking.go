package admin

import (
	"slices"

	"pastime/internal/admin"
	"pastime/internal/card"
	"pastime/internal/platform/day"
	"pastime/internal/rank"
	"pastime/internal/viewcount"
	view "pastime/views/admin"
	"pastime/web/request"
)

// Ranking is the pages that explain and check the ranking.
type Ranking struct {
	Admin   *admin.Service
	Ranking *rank.Service
	Checks  *rank.Checks
	Cards   *card.Service
	Views   *viewcount.Service

	Calendar day.Calendar // the site's
}

// Routes lists its pages and actions.
func (h *Ranking) Routes() []request.Route {
	return forAdmins([]request.Route{
		{Path: "/admin/ranking", Get: h.ranking},
		{Path: "/admin/ranking/check", Get: h.checkProgress},
		{Path: "/admin/ranking/verify", Post: h.check(false)},
		{Path: "/admin/ranking/rebuild", Post: h.check(true)},
		{Path: "/admin/ranking/:id", Get: h.explain},
		{Path: "/admin/ranking/:id/exclusion", Put: h.exclude, Delete: h.exclude},
	})
}

const auditsShown = 14

func (h *Ranking) ranking(r *request.Request) (err error) {
	days, named := chosenDay(r, h.Calendar)
	if named {
		return h.night(r, days)
	}
	ctx, page := r.Context(), view.Ranking{Days: days}
	// The check is read first, so that a page which says it has ended shows what it left.
	if page.Check, err = h.Checks.Latest(ctx); err != nil {
		return err
	}
	if page.Health, err = h.Ranking.Health(ctx); err != nil {
		return err
	}
	if page.Audits, err = h.Ranking.Audits(ctx, auditsShown); err != nil {
		return err
	}
	suspects := idsOf(page.Check.Examples, func(e rank.Example) int64 { return e.RecordID })
	page.Lines, err = paged(r, func(offset, limit int) (lines []rank.Line, _ int, err error) {
		lines, page.Elsewhere, err = h.Ranking.Survey(ctx, page.Health, offset, limit, suspects)
		return lines, page.Health.Ranked, err
	})
	if err != nil {
		return err
	}
	ids := idsOf(slices.Concat(page.Lines.Rows, page.Elsewhere), func(l rank.Line) int64 { return l.RecordID })
	if page.Cards, err = publicCards(r, h.Cards, ids); err != nil {
		return err
	}
	return r.Page(view.RankingPage(r.View, page))
}

func (h *Ranking) night(r *request.Request, days view.Days) error {
	top, err := h.Ranking.Night(r.Context(), h.Calendar.Start(days.Chosen), h.Calendar.Start(days.Chosen+1))
	if err != nil {
		return err
	}
	cards, err := publicCards(r, h.Cards, idsOf(top, func(row rank.Stood) int64 { return row.RecordID }))
	if err != nil {
		return err
	}
	return r.Page(view.NightPage(r.View, days, top, cards))
}

func (h *Ranking) check(rebuild bool) request.Handler {
	return func(r *request.Request) error {
		if err := h.Admin.CheckRanking(r.Context(), r.Viewer, rebuild); err != nil {
			return err
		}
		return r.Done(view.RankingPath)
	}
}

// checkProgress answers the page's polling, and has it drawn afresh once the check has ended.
func (h *Ranking) checkProgress(r *request.Request) error {
	check, err := h.Checks.Latest(r.Context())
	if err != nil {
		return err
	}
	if !check.Running() || !r.Partial() {
		return r.Redirect(view.RankingPath)
	}
	health, err := h.Ranking.Health(r.Context())
	if err != nil {
		return err
	}
	return r.Fragment(view.CheckProgress(r.View, check, health))
}

func (h *Ranking) explain(r *request.Request) (err error) {
	ctx, page := r.Context(), view.Score{ID: r.ID(), Verdict: filter(r, "show", rank.Verdicts), Calendar: h.Calendar}
	if page.Explanation, err = h.Ranking.Explain(ctx, page.ID, h.Calendar); err != nil {
		return err
	}
	page.Reactions, err = paged(r, func(offset, limit int) ([]rank.Reaction, int, error) {
		reactions, err := h.Ranking.Reactions(ctx, page.ID, page.Verdict, offset, limit)
		return reactions, page.Of(page.Verdict), err
	})
	if err != nil {
		return err
	}
	views, err := h.Views.Totals(ctx, page.ID)
	if err != nil {
		return err
	}
	page.Views = views[0]
	ids := []int64{page.ID}
	for _, neighbour := range []*rank.Entry{page.Above, page.Below} {
		if neighbour != nil {
			ids = append(ids, neighbour.RecordID)
		}
	}
	if page.Cards, err = publicCards(r, h.Cards, ids); err != nil {
		return err
	}
	return r.Page(view.ScorePage(r.View, page))
}

func (h *Ranking) exclude(r *request.Request) error {
	if err := h.Admin.SetExcluded(r.Context(), r.Viewer, r.ID(), puts(r)); err != nil {
		return err
	}
	return r.Tell("notice.saved", view.ScorePath(r.ID()))
}
