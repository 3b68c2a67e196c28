// Package webhook sends a person's own events to addresses that they choose, signed as Standard Webhooks specifies.
package webhook

import (
	"context"
	"encoding/base64"
	"net/url"
	"strings"
	"time"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/outbound"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/turns"
)

// Format is how an event is written.
type Format string

// The formats.
const (
	JSON Format = "json"
	Text Format = "text" // one sentence, for a service that shows what it is sent
)

// Formats lists them. The first is the default.
var Formats = []Format{JSON, Text}

// Webhook is an address, and what is sent to it.
type Webhook struct {
	ID, AccountID int64
	URL           string
	Format        Format
	Events        []Type
	Enabled       bool
	Key           []byte // that signs
	CreatedAt     time.Time
	Latest        Outcome // of any of its tries; empty if there was none
}

// Name is its address without a password or a query.
func (w Webhook) Name() string {
	address, _ := url.Parse(w.URL) // It was checked when it was saved.
	return address.Host + strings.TrimSuffix(address.EscapedPath(), "/")
}

// Secret returns the key as receivers' libraries take it.
func (w Webhook) Secret() string { return "whsec_" + base64.StdEncoding.EncodeToString(w.Key) }

// Wording is an event in its person's language.
type Wording struct {
	Text string
	Path string // of the page that it is about
}

// Parts is what sending reaches.
type Parts struct {
	Notifications *notification.Service
	Queue         *jobs.Queue
	Limiter       *ratelimit.Limiter
	Client        *outbound.Client
	StillToDo     func(context.Context, notification.Event) (bool, error) // of a reminder
	Write         func(account.Viewer, Event) Wording
}

// Service manages webhooks, and sends to them.
type Service struct {
	db      *postgres.Pool
	parts   Parts
	siteURL string
	now     day.Clock
	sending *turns.PerAccount
}

// A receiver may keep a worker waiting for seconds, so one account gets only a part of them. One that waits holds no connection.
const workers, sendsAtOnce, sendsWaiting = 500, 1, 50

// New returns the service, as a channel for reminders. Its jobs have their own workers, so a slow receiver holds up nothing else.
func New(db *postgres.Pool, parts Parts, events *event.Bus, siteURL string, now day.Clock) (*Service, error) {
	s := &Service{db: db, parts: parts, siteURL: siteURL, now: now, sending: turns.New(sendsAtOnce, sendsWaiting)}
	events.Recorded.Subscribe(s.onRecorded)
	events.Disconnect.Subscribe(disableAll)
	parts.Notifications.AddChannel(notification.Channel{
		Name: notification.Webhook, Kinds: []notification.Kind{notification.Reminder}, Deliver: s.onReminder,
	})
	return s, jobs.HandleApart(parts.Queue, jobs.Apart{Workers: workers}, s.work)
}

// List returns the viewer's webhooks, the oldest first.
func (s *Service) List(ctx context.Context, viewer account.Viewer) (_ []Webhook, err error) {
	defer fault.Wrap(&err, "list webhooks")
	return selectWebhooks(ctx, s.db, viewer.ID)
}

// Own returns one of the viewer's webhooks.
func (s *Service) Own(ctx context.Context, viewer account.Viewer, id int64) (_ Webhook, err error) {
	defer fault.Wrap(&err, "read a webhook")
	return selectWebhook(ctx, s.db, viewer.ID, id)
}
