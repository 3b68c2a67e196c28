// Package notifications serves notifications, their switches, pushes, and the stream that keeps open pages up to date.
package notifications

import (
	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/session"
	"pastime/internal/push"
	"pastime/internal/reminder"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Notifications *notification.Service
	Push          *push.Service
	Reminders     *reminder.Service
	Accounts      *account.Service
	Sessions      *session.Store

	CanMail bool
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/notifications", Get: h.list},
		{Path: "/notifications/unread", Get: h.unread, Delete: h.readAll},
		{Path: "/events", Get: h.events},
		{Path: "/settings/notifications", Get: h.switches, Post: h.saveSwitches},
		{Path: "/settings/push", Get: h.pushPage, Post: h.subscribe, Put: h.savePushPreferences},
		{Path: "/settings/push/key", Get: h.pushKey},
		{Path: "/settings/push/:id", Delete: h.stopPushes},
		{Path: "/settings/push/:id/tests", Post: h.sendTest, Slow: request.Always},
		{Path: "/unsubscribe/:token", Access: request.Anyone, Get: h.unsubscribeForm, Post: h.unsubscribe},
	}
}
