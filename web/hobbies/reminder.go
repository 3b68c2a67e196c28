package hobbies

import (
	"cmp"

	"pastime/internal/platform/day"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) reminderForm(r *request.Request) error {
	setting, err := h.Reminders.Of(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(view.ReminderForm(r.View, setting, r.Form))
	}
	return r.Page(view.ReminderPage(r.View, setting, r.Form))
}

func (h *Handlers) saveReminder(r *request.Request) error {
	var at *day.Time
	if hour := r.Number("hour"); hour != nil {
		at = &day.Time{Hour: *hour, Minute: *cmp.Or(r.Number("minute"), new(0))}
	}
	err := r.Err()
	if err == nil {
		at, err = h.Reminders.Set(r.Context(), r.Viewer, r.ID(), at, r.Version())
	}
	if err != nil {
		return r.Redraw(err, h.reminderForm)
	}
	if at == nil {
		return r.Tell("notice.reminder_off", ui.HobbyPath(r.ID()))
	}
	switch wishes, err := h.Push.Preferences(r.Context(), r.Viewer); {
	case err != nil:
		return err
	case wishes.QuietAt(at.Hour):
		return r.Tell("notice.reminder_quiet", ui.HobbyPath(r.ID()))
	}
	return r.Tell("notice.reminder_on", ui.HobbyPath(r.ID()))
}
