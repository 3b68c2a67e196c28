package connections

import (
	"pastime/internal/webhook"
	view "pastime/views/connections"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) webhooks(r *request.Request) error {
	all, err := h.Webhooks.List(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.WebhooksPage(r.View, all, r.Form))
}

func (h *Handlers) webhook(r *request.Request) error {
	found, err := h.Webhooks.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	deliveries, err := h.Webhooks.Deliveries(r.Context(), found)
	if err != nil {
		return err
	}
	return r.Page(view.WebhookPage(r.View, found, deliveries, r.Form))
}

// webhookChange reads a webhook's form. An empty "events" says that the list was sent, and has none.
func webhookChange(r *request.Request) webhook.Change {
	change := webhook.Change{
		URL: r.Text("url"), Format: request.Choice[webhook.Format](r, "format"), Version: r.Version(),
		Enabled: r.Bool("enabled"),
	}
	if r.Form.Values.Has("events") {
		change.Events = []webhook.Type{}
	}
	for _, sent := range r.Form.Values["events"] {
		if sent != "" {
			change.Events = append(change.Events, webhook.Type(sent))
		}
	}
	return change
}

func (h *Handlers) createWebhook(r *request.Request) error {
	id, err := h.Webhooks.Create(r.Context(), r.Viewer, webhookChange(r))
	if err != nil {
		return r.Redraw(err, h.webhooks)
	}
	return r.Tell("notice.webhook_added", view.WebhookPath(id))
}

func (h *Handlers) saveWebhook(r *request.Request) error {
	change := webhookChange(r)
	if err := r.Err(); err != nil {
		return err
	}
	return h.Webhooks.Update(r.Context(), r.Viewer, r.ID(), change)
}

func (h *Handlers) updateWebhook(r *request.Request) error {
	if err := h.saveWebhook(r); err != nil {
		return r.Redraw(err, h.webhook)
	}
	return r.Tell("notice.saved", view.WebhookPath(r.ID()))
}

// testWebhook saves the form first, as the page is one form.
func (h *Handlers) testWebhook(r *request.Request) error {
	if err := h.saveWebhook(r); err != nil {
		return r.Redraw(err, h.webhook)
	}
	tried, err := h.Webhooks.SendTest(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return r.Redraw(err, h.webhook)
	}
	if tried.Outcome == webhook.Taken {
		r.Notice("notice.webhook_taken")
	}
	return r.Done(view.WebhookPath(r.ID()))
}

func (h *Handlers) deleteWebhook(r *request.Request) error {
	if err := h.Webhooks.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.webhook_deleted", ui.WebhooksPath)
}
