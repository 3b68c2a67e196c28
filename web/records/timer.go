package records

import (
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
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
	stopped, err := h.Records.StopTimer(r.Context(), r.Viewer, r.ID(), stop)
	if stopped.New && err == nil {
		r.Earned(stopped.RecordID)
	}
	switch {
	case r.Partial() && fault.Is(err, fault.Invalid): // Its own page asks how long it was.
		return r.Redirect(ui.TimerPath(r.ID()))
	case err != nil:
		return r.Redraw(err, h.showTimer)
	case r.Partial() && stopped.RecordID != 0:
		r.Plain(view.TimerAdded(r.View, stopped))
		return nil
	case r.Partial():
		r.Plain(r.View.T(stopNotice(stop, stopped, r.View.Today)))
		return nil
	case !stopped.Running && !discard && stop.Minutes != nil:
		r.Notice("notice.timer_gone")
		return r.Redirect(ui.Query(ui.DayPath(r.ID(), r.View.Today)+"/additions", "minutes", r.Value("minutes")))
	}
	r.Notice(stopNotice(stop, stopped, r.View.Today))
	return r.Back("/", "")
}

func stopNotice(stop record.Stop, stopped record.Stopped, today day.Date) string {
	switch {
	case !stopped.Running:
		return "notice.timer_stopped"
	case stopped.RecordID != 0 && stopped.Day != today:
		return "notice.timer_added_earlier"
	case stopped.RecordID != 0:
		return "notice.timer_added"
	case stop.Minutes != nil:
		return "notice.timer_discarded"
	}
	return "notice.timer_short"
}
