package api

import (
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/internal/stats"
	"pastime/web/request"
)

type statistics struct {
	Unit     string     `json:"unit"`
	Streak   streak     `json:"streak"`
	Best     []streak   `json:"best_streaks" doc:"One for each span that its rhythm has had."`
	Strength float64    `json:"strength" doc:"From 0 to 1: how steadily it has been kept up lately."`
	All      sum        `json:"all"`
	Periods  []sum      `json:"periods" doc:"Up to twelve, the oldest first."`
	Year     int        `json:"year"`
	Days     []day.Date `json:"days" doc:"That are recorded in that year."`
	Done     []activity `json:"activities" doc:"Of that year."`
}

type streak struct {
	Length int      `json:"length"`
	Span   day.Span `json:"span"`
}

type sum struct {
	day.Range
	Days    int           `json:"days"`
	Minutes int           `json:"minutes"`
	Amount  amount.Amount `json:"amount"`
}

type activity struct {
	Name    string        `json:"name"`
	Days    int           `json:"days"`
	Minutes int           `json:"minutes"`
	Amount  amount.Amount `json:"amount"`
}

type statsInput struct {
	ByID
	By    string `query:"by" enum:"week,month,year" default:"week" doc:"What the periods are."`
	Until string `query:"until" format:"date" doc:"A day in the last of the periods."`
	Year  int    `query:"year"`
}

func (h *Handlers) stats(r *request.Request, in *statsInput) (statistics, error) {
	found, err := h.Hobbies.Visible(r.Context(), r.Viewer, in.ID)
	if err != nil {
		return statistics{}, err
	}
	until, err := parseDate("until", in.Until)
	if err != nil {
		return statistics{}, err
	}
	return h.statisticsOf(r, found, stats.Focus{By: day.Span(in.By), Until: until, Year: in.Year})
}

func (h *Handlers) statisticsOf(r *request.Request, of hobby.Hobby, focus stats.Focus) (statistics, error) {
	owner, err := h.Accounts.Viewer(r.Context(), of.AccountID)
	if err != nil {
		return statistics{}, err
	}
	now, err := h.Progress.Overview(r.Context(), r.Viewer, owner, of, progress.Focus{})
	if err != nil {
		return statistics{}, err
	}
	s, err := h.Stats.Of(r.Context(), r.Viewer, owner, of, focus)
	return statistics{
		Unit: of.Unit, Streak: streak{now.Streak.Current, now.Streak.Span}, Strength: now.Strength,
		Best: each(now.Best, func(run progress.Run) streak { return streak{run.Length, run.Span} }),
		All:  sum(s.All), Periods: each(s.Periods, func(period stats.Sum) sum { return sum(period) }),
		Year: s.Focus.Year, Days: append([]day.Date{}, s.Year.Days...),
		Done: each(s.Year.Activities, func(a stats.Activity) activity { return activity(a) }),
	}, err
}
