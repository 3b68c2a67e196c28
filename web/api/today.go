package api

import (
	"slices"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/internal/token"
	"pastime/web/request"
)

type me struct {
	ID int64 `json:"id"`
	Person
	Timezone  string      `json:"timezone"`
	DayStart  int         `json:"day_start" doc:"The hour at which their day begins."`
	WeekStart weekday     `json:"week_start"`
	Language  string      `json:"language"`
	Scope     token.Scope `json:"scope" doc:"Of this token."`
}

func (h *Handlers) me(r *request.Request, _ *struct{}) (me, error) {
	v := r.Viewer
	return me{v.ID, Person{v.Username, v.Name}, v.Timezone, v.DayStart, weekday(hobby.WeekdayNames[v.WeekStart]), v.Language, r.Scope}, nil
}

type today struct {
	Date    day.Date     `json:"date"`
	Done    int          `json:"done" doc:"Hobbies that are recorded today."`
	Total   int          `json:"total" doc:"Hobbies that are due today or recorded today."`
	Hobbies []hobbyToday `json:"hobbies" doc:"All that are not archived."`
}

type hobbyToday struct {
	ID       int64         `json:"id"`
	Name     string        `json:"name"`
	Due      bool          `json:"due" doc:"Its rhythm asks for today, whether or not that is done."`
	Done     bool          `json:"done"`
	Paused   bool          `json:"paused"`
	Timing   bool          `json:"timing" doc:"Its timer is running."`
	Record   int64         `json:"record,omitempty" doc:"The id of today's."`
	Minutes  int           `json:"minutes"`
	Amount   amount.Amount `json:"amount"`
	Unit     string        `json:"unit"`
	Stickers int           `json:"stickers"`
	Streak   int           `json:"streak"`
	Span     day.Span      `json:"streak_span" doc:"What the streak counts."`
}

func (h *Handlers) today(r *request.Request, _ *struct{}) (today, error) {
	dashboard, err := h.Progress.Dashboard(r.Context(), r.Viewer)
	return today{r.View.Today, r.View.Badge.Done, r.View.Badge.Total, each(dashboard.Tiles, func(t progress.Tile) hobbyToday {
		return hobbyToday{
			ID: t.Hobby.ID, Name: t.Hobby.Name, Due: t.Due, Done: t.Today.RecordID != 0, Paused: t.Today.Paused,
			Timing: slices.ContainsFunc(r.View.Timers, func(timer hobby.Timer) bool { return timer.HobbyID == t.Hobby.ID }),
			Record: t.Today.RecordID, Minutes: t.Today.Minutes, Amount: t.Today.Amount, Unit: t.Hobby.Unit,
			Stickers: t.Stickers, Streak: t.Streak.Current, Span: t.Streak.Span,
		}
	})}, err
}
