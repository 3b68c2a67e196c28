package records

import (
	"pastime/internal/record"
	view "pastime/views/records"
	"pastime/views/ui"
	"pastime/web/request"
)

func runningTimers(r *request.Request) error {
	return r.Fragment(ui.Timers(r.View, request.Local(r.Value("next"))))
}

func (h *Handlers) showTimer(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.TimerPage(r.View, found, r.Form))
}

func (h *Handlers) startTimer(r *request.Request) error {
	if err := h.Hobbies.StartTimer(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Done("/")
}

func (h *Handlers) stopTimer(r *request.Request) error {
	stop, discard := record.Stop{Timer: r.IDField("timer"), Minutes: new(0)}, r.Value("discard") != ""
	if !discard {
		stop.Minutes = r.Number("minutes")
	}
	if err := r.Err(); err != nil {
		return r.Redraw(err, h.showTimer)
	}
	switch stopped, err := h.Records.StopTimer(r.Context(), r.Viewer, r.ID(), stop); {
	case err != nil:
		return r.Redraw(err, h.showTimer)
	case !stopped.Running:
		r.Notice("notice.timer_stopped")
	case stopped.RecordID != 0:
		r.Notice("notice.timer_added")
	case stop.Minutes != nil:
		r.Notice("notice.timer_discarded")
	default:
		r.Notice("notice.timer_short")
	}
	return r.Back("/", "")
}
