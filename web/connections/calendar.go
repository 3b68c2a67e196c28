package connections

import (
	"strings"

	"pastime/internal/platform/fault"
	view "pastime/views/connections"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) calendar(r *request.Request) error {
	secret, err := h.Calendars.Secret(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.CalendarPage(r.View, secret))
}

func (h *Handlers) turnCalendarOn(r *request.Request) error {
	return changedCalendar(r, "notice.calendar_on", h.Calendars.TurnOn(r.Context(), r.Viewer))
}

func (h *Handlers) replaceCalendar(r *request.Request) error {
	err := h.Calendars.Replace(r.Context(), r.Viewer)
	if fault.Is(err, fault.NotFound) {
		return r.Tell("notice.calendar_off", ui.CalendarPath)
	}
	return changedCalendar(r, "notice.calendar_replaced", err)
}

func (h *Handlers) turnCalendarOff(r *request.Request) error {
	return changedCalendar(r, "notice.calendar_off", h.Calendars.TurnOff(r.Context(), r.Viewer))
}

func changedCalendar(r *request.Request, notice string, err error) error {
	if err != nil {
		return err
	}
	return r.Tell(notice, ui.CalendarPath)
}

func (h *Handlers) calendarFeed(r *request.Request) error {
	feed, err := h.Calendars.Feed(r.Context(), strings.TrimSuffix(r.Param("secret"), ".ics"))
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "no-store")
	r.Response.Header().Set("X-Robots-Tag", "noindex")
	r.Send("text/calendar; charset=utf-8", []byte(view.Feed(r.View, feed)))
	return nil
}
