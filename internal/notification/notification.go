// Package notification tells people what has happened. Notifications are rows; Redis only counts the unread ones and
// nudges open pages, so a lost message loses nothing.
package notification

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

// Kept is how long a notification stays, unless it is unread and someone's direct response.
const Kept = 90 * 24 * time.Hour

// Kind says what happened.
type Kind string

// The kinds.
const (
	Reaction      Kind = "reaction"
	Comment       Kind = "comment"
	Reply         Kind = "reply"
	Mention       Kind = "mention"
	ClubNews      Kind = "club"      // Its Reason says what.
	ClubWord      Kind = "club_word" // what was done to a member, or to their club
	Follow        Kind = "follow"
	Record        Kind = "record"
	Reminder      Kind = "reminder"
	ReminderMail  Kind = "reminder_mail" // only a switch: whether a reminder is mailed too
	RecordHidden  Kind = "record_hidden"
	CommentHidden Kind = "comment_hidden"
	RecordShown   Kind = "record_shown"
	CommentShown  Kind = "comment_shown"
	ReportSettled Kind = "report_settled"
	ReportFiled   Kind = "report_filed" // It names nothing, so an admin has one entry for all reports.
	BackupFailed  Kind = "backup_failed"
	ResetAsked    Kind = "reset_asked" // in its Actor's name, by whoever typed that
)

// Switches lists the kinds that a person can turn off. A moderator's word always arrives.
var Switches = []Kind{Reaction, Comment, Reply, Mention, Follow, Record, ClubNews, Reminder, ReminderMail}

// Event is something to tell one person. The ids that its kind has no use for stay 0.
type Event struct {
	To        int64    `json:"account"`
	Kind      Kind     `json:"kind"`
	Actor     int64    `json:"actor,omitempty"`
	Record    int64    `json:"record,omitempty"`
	Comment   int64    `json:"comment,omitempty"`
	Hobby     int64    `json:"hobby,omitempty"`
	Club      int64    `json:"club,omitempty"`
	Challenge int64    `json:"challenge,omitempty"`
	Report    int64    `json:"report,omitempty"`
	Reason    string   `json:"reason,omitempty"` // for which something was hidden, how a report was settled, or what happened in a club
	Day       day.Date `json:"day,omitzero"`     // of a reminder, a backup or club news
}

// Tag is what the events of one entry have in common.
func (e Event) Tag() string { return string(e.Kind) + " " + e.topic() }

// topic tells an event from the others of its kind. Several actors may share one.
func (e Event) topic() string {
	switch {
	case e.Kind == ClubNews:
		return fmt.Sprint(e.Club, " ", e.Reason, " ", e.Challenge, " ", e.Day)
	case e.Kind == ClubWord:
		return fmt.Sprint(e.Club, " ", e.Record)
	case e.Kind == ResetAsked:
		return fmt.Sprint(e.Actor, " ", e.Day)
	case e.Report != 0:
		return rediskey.ID(e.Report)
	case e.Comment != 0:
		return rediskey.ID(e.Comment)
	case e.Record != 0:
		return rediskey.ID(e.Record)
	case e.Hobby != 0:
		return rediskey.ID(e.Hobby) + " " + e.Day.String()
	case e.Day != 0:
		return e.Day.String()
	}
	return rediskey.ID(e.Actor)
}

// Service manages notifications.
type Service struct {
	db       *postgres.Pool
	redis    *rediskey.Redis
	accounts *account.Service
	queue    *jobs.Queue
	now      day.Clock
	log      *slog.Logger
	unread   *mirror.Hash[int64, int]
	streams  streams
	channels []Channel
}

// New returns the service, and has the queue work its jobs.
func New(db *postgres.Pool, r *rediskey.Redis, accounts *account.Service, events *event.Bus, queue *jobs.Queue, now day.Clock, log *slog.Logger) *Service {
	s := &Service{db: db, redis: r, accounts: accounts, queue: queue, now: now, log: log}
	s.unread = mirror.NewHash(r, rediskey.Unread, rediskey.ID, log, s.countUnread)
	s.streams.stopped = make(chan struct{})
	s.subscribe(events)
	jobs.Handle(queue, s.fanOut)
	jobs.Handle(queue, s.tellClub)
	jobs.Handle(queue, s.deliver)
	return s
}

// Prune deletes the notifications that are past Kept.
func (s *Service) Prune(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "prune notifications")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		accounts, err := deleteOld(ctx, tx, s.now().Add(-Kept), s.now().Add(-clubRecordsKept))
		s.recountAfter(tx, accounts...)
		return err
	})
}
