// Package connections serves what ties an account to a person's other tools: tokens, the calendar feed and webhooks.
package connections

import (
	"pastime/internal/calendar"
	"pastime/internal/token"
	"pastime/internal/webhook"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Tokens    *token.Service
	Calendars *calendar.Service
	Webhooks  *webhook.Service
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/settings/tokens", Get: h.tokens, Post: h.createToken},
		{Path: "/settings/tokens/:id", Delete: h.revokeToken},
		{Path: "/settings/calendar", Get: h.calendar, Put: h.turnCalendarOn, Post: h.replaceCalendar, Delete: h.turnCalendarOff},
		{Path: "/calendar/:secret", Access: request.Anyone, Get: h.calendarFeed},
		{Path: "/settings/webhooks", Get: h.webhooks, Post: h.createWebhook},
		{Path: "/settings/webhooks/:id", Get: h.webhook, Put: h.updateWebhook, Delete: h.deleteWebhook},
		{Path: "/settings/webhooks/:id/tests", Post: h.testWebhook, Slow: request.Always},
	}
}
