// Package comment owns the comments on records. They are originals, so they live in PostgreSQL only.
package comment

import (
	"cmp"
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// MaxBody is the length of the longest comment, in characters.
const MaxBody = 2000

// Comment is what someone said about a record.
type Comment struct {
	ID        int64
	RecordID  int64
	ThreadID  int64 // the id of the comment that it replies to, or else its own
	Author    account.Author
	Answers   account.Author // in a reply to a reply: whom it answers, if the viewer may see them
	Body      string
	Hidden    bool // by a moderator; only its writer still sees it
	Reported  bool // it or its writer, by the viewer, who sees it only because it is on their record
	Edited    bool
	CreatedAt time.Time
	Orphan    bool // in a Page: a placeholder goes before it, as its thread's first comment is gone
}

// IsReply reports whether the comment answers another.
func (c Comment) IsReply() bool { return c.ThreadID != c.ID }

// Service manages comments.
type Service struct {
	db            *postgres.Pool
	accounts      *account.Service
	events        *event.Bus
	notifications *notification.Service
	now           day.Clock
}

// New returns the service.
func New(db *postgres.Pool, accounts *account.Service, notifications *notification.Service, events *event.Bus, now day.Clock) *Service {
	return &Service{db: db, accounts: accounts, events: events, notifications: notifications, now: now}
}

func checkBody(body *string) error {
	if err := cmp.Or(text.Block("body", body, MaxBody), text.Required("body", body)); err != nil {
		return err
	}
	if len(mentionsIn(*body)) > MaxMentions {
		return fault.Limit("body", "comment.too_many_mentions", MaxMentions)
	}
	return nil
}

func (s *Service) publish(ctx context.Context, tx *postgres.Tx, recordID int64, ids ...int64) error {
	return s.events.Comments.Publish(ctx, tx, event.Comments{Record: recordID, IDs: ids})
}
