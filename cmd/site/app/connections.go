package app

import (
	"time"

	"pastime/internal/calendar"
	"pastime/internal/platform/outbound"
	"pastime/internal/push"
	"pastime/internal/token"
	"pastime/internal/webhook"
	"pastime/views/connections"
	"pastime/views/notifications"
)

// wireConnections builds what ties an account to a person's devices and tools.
func (a *App) wireConnections() (err error) {
	client := outbound.New(a.Config.OutboundAllow)
	a.Tokens = token.New(a.DB, a.Events, a.Now)
	a.Calendars = calendar.New(a.DB, a.Accounts, a.Hobbies, a.Events, a.Now)
	a.Push, err = push.New(a.DB, push.Parts{
		Frames: a.Frames, Notifications: a.Notifications, Queue: a.Jobs, Limiter: a.Limiter, Client: client,
		StillToDo: a.Reminders.StillToDo, Write: notifications.PushMessage,
	}, a.Config.URL, a.Now)
	if err != nil {
		return err
	}
	a.Webhooks, err = webhook.New(a.DB, webhook.Parts{
		Notifications: a.Notifications, Queue: a.Jobs, Limiter: a.Limiter, Client: client,
		StillToDo: a.Reminders.StillToDo, Write: connections.Wording,
	}, a.Events, a.Config.URL, a.Now)
	a.nightly("webhook-prune", 25*time.Minute, a.Webhooks.Prune)
	return err
}
