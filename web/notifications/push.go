package notifications

import (
	"cmp"
	"slices"

	"pastime/internal/platform/fault"
	"pastime/internal/push"
	view "pastime/views/notifications"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) pushPage(r *request.Request) error {
	subscriptions, err := h.Push.Subscriptions(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	saved, err := h.Push.Preferences(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.PushPage(r.View, subscriptions, saved, r.Form))
}

func (h *Handlers) pushKey(r *request.Request) error {
	key, err := h.Push.PublicKey(r.Context())
	if err == nil {
		r.Plain(key)
	}
	return err
}

// subscribe leaves no notice, as a script sends it, often while its person does something else.
func (h *Handlers) subscribe(r *request.Request) error {
	address := push.Address{Endpoint: r.Value("endpoint"), P256dh: r.Value("p256dh"), Auth: r.Value("auth")}
	if err := h.Push.Subscribe(r.Context(), r.Identity, address, r.Value("replace") == "on"); err != nil {
		return r.Redraw(err, h.pushPage)
	}
	return r.Done(ui.PushPath)
}

func (h *Handlers) stopPushes(r *request.Request) error {
	if err := h.Push.Unsubscribe(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.push_off", ui.PushPath)
}

func (h *Handlers) sendTest(r *request.Request) error {
	if err := h.Push.SendTest(r.Context(), r.Viewer, r.ID()); err != nil {
		return r.RedrawFor(fault.Unavailable, r.Redraw(err, h.pushPage), h.pushPage)
	}
	return r.Tell("notice.push_sent", ui.PushPath)
}

func (h *Handlers) savePushPreferences(r *request.Request) error {
	sent := push.Preferences{QuietFrom: r.Number("quiet_from"), QuietUntil: *cmp.Or(r.Number("quiet_until"), new(push.UsualQuietUntil))}
	for _, kind := range push.Kinds {
		if !slices.Contains(r.Form.Values["push"], string(kind)) {
			sent.Muted = append(sent.Muted, kind)
		}
	}
	err := r.Err()
	if err == nil {
		err = h.Push.Prefer(r.Context(), r.Viewer, sent, r.Version())
	}
	if err != nil {
		return r.Redraw(err, h.pushPage)
	}
	return r.Tell("notice.switches_saved", ui.PushPath)
}
