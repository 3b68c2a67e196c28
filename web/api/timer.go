package api

import (
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/record"
	"pastime/web/request"
)

type timer struct {
	Running   bool      `json:"running"`
	StartedAt time.Time `json:"started_at,omitzero"`
	Date      day.Date  `json:"date,omitzero" doc:"That gets the minutes."`
	Minutes   int       `json:"minutes"`
}

func (h *Handlers) getTimer(r *request.Request, in *ByID) (timer, error) {
	for _, t := range r.View.Timers {
		if t.HobbyID == in.ID {
			return timer{true, t.StartedAt.UTC(), t.Day, t.Minutes(r.View.Now)}, nil
		}
	}
	_, err := h.Hobbies.Own(r.Context(), r.Viewer, in.ID)
	return timer{}, err
}

func (h *Handlers) startTimer(r *request.Request, in *ByID) (timer, error) {
	if err := h.Hobbies.StartTimer(r.Context(), r.Viewer, in.ID); err != nil {
		return timer{}, err
	}
	if err := r.LoadFrame(); err != nil {
		return timer{}, err
	}
	return h.getTimer(r, in)
}

type stopInput struct {
	ByID
	Minutes int `query:"minutes" doc:"How long it really was; 0 discards it. A timer that has run for over six hours needs it."`
}

type stopped struct {
	WasRunning bool       `json:"was_running"`
	Record     *ownRecord `json:"record,omitempty" doc:"That got the minutes, if there were any."`
}

func (h *Handlers) stopTimer(r *request.Request, in *stopInput) (stopped, error) {
	done, err := h.Records.StopTimer(r.Context(), r.Viewer, in.ID, record.Stop{Minutes: r.Number("minutes")}) // Only that tells 0 from none.
	if err != nil || done.RecordID == 0 {
		return stopped{WasRunning: done.Running}, err
	}
	added, err := h.ownRecord(r, done.RecordID, nil)
	return stopped{true, &added}, err
}
