package notifications

import (
	"pastime/internal/notification"
	view "pastime/views/notifications"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) switches(r *request.Request) (err error) {
	page := view.Switches{CanMail: h.CanMail}
	if page.Wanted, err = h.Notifications.Wanted(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Reminders, err = h.Reminders.All(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Push, err = h.Push.Preferences(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(view.SwitchesPage(r.View, page, r.Form))
}

func (h *Handlers) saveSwitches(r *request.Request) error {
	var wanted []notification.Kind
	for _, kind := range r.Form.Values["kind"] {
		wanted = append(wanted, notification.Kind(kind))
	}
	if err := h.Notifications.Want(r.Context(), r.Viewer, wanted, r.Version()); err != nil {
		return r.Redraw(err, h.switches)
	}
	return r.Tell("notice.switches_saved", ui.SwitchesPath)
}
