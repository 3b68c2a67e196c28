package app

import (
	"pastime/internal/platform/outbound"
	"pastime/internal/push"
	"pastime/views/notifications"
)

func (a *App) wirePush() (err error) {
	a.Push, err = push.New(a.DB, push.Parts{
		Frames: a.Frames, Notifications: a.Notifications, Queue: a.Jobs, Limiter: a.Limiter, Client: outbound.New(a.Config.OutboundAllow),
		StillToDo: a.Reminders.StillToDo, Write: notifications.PushMessage,
	}, a.Config.URL, a.Now)
	return err
}
