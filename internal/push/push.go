// Package push carries notifications to people's lock screens, by Web Push.
package push

import (
	"context"
	"time"

	"pastime/internal/frame"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/outbound"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/ratelimit"
)

// Kinds lists the notifications that are pushed. Each has a switch.
var Kinds = []notification.Kind{
	notification.Reminder, notification.Comment, notification.Reply, notification.Mention, notification.Follow, notification.Reaction, notification.ClubNews,
}

// Test is the kind of the push that a person sends to themselves.
const Test notification.Kind = "test"

// Notice is what a push is about.
type Notice struct {
	To      frame.Frame
	Entry   notification.Entry
	Day     day.Date      // of a reminder
	DayLeft time.Duration // of the person's day
}

// Message is what static/files/worker-push.js shows.
type Message struct {
	Title    string  `json:"title"`
	Body     string  `json:"body"`
	Path     string  `json:"path"` // that a tap opens
	Tag      string  `json:"tag"`  // It replaces the one before with the same tag.
	Language string  `json:"lang"`
	Left     int     `json:"left"` // hobbies, today
	Record   *Action `json:"record,omitempty"`
}

// Action is a reminder's Record button.
type Action struct {
	Label   string    `json:"label"`
	Waiting string    `json:"waiting"` // what to say if there is no signal
	Account int64     `json:"account,string"`
	Hobby   string    `json:"hobby"`
	Path    string    `json:"path"`  // of the day
	Until   time.Time `json:"until"` // when the day ends
}

// Parts is what pushing reaches.
type Parts struct {
	Frames        *frame.Service
	Notifications *notification.Service
	Queue         *jobs.Queue
	Limiter       *ratelimit.Limiter
	Client        *outbound.Client
	StillToDo     func(context.Context, notification.Event) (bool, error) // of a reminder
	Write         func(Notice) Message                                    // words it, and says where it leads
}

// Service manages subscriptions, and sends to them.
type Service struct {
	db      *postgres.Pool
	parts   Parts
	siteURL string
	now     day.Clock
}

// New returns the service, as a channel for notifications. Its jobs have their own workers, so a slow push service holds up nothing else.
func New(db *postgres.Pool, parts Parts, siteURL string, now day.Clock) (*Service, error) {
	s := &Service{db: db, parts: parts, siteURL: siteURL, now: now}
	parts.Notifications.AddChannel(notification.Channel{Name: notification.Push, Kinds: Kinds, Reaches: selectSubscribed, Deliver: s.schedule})
	return s, jobs.HandleApart(parts.Queue, jobs.Apart{Workers: workers}, s.work)
}
