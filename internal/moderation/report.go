// Package moderation owns reports: what people found wrong, with a copy of it as it then was.
package moderation

import (
	"cmp"
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/comment"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
	"pastime/internal/record"
	"pastime/internal/relation"
)

const (
	// MaxDetail is the length of the longest explanation, in characters.
	MaxDetail = 1000

	// Kept is how long a report and its evidence stay after it is settled.
	Kept = 90 * 24 * time.Hour
)

// Kind is a kind of thing that can be reported.
type Kind string

// The kinds.
const (
	Record  Kind = "record"
	Comment Kind = "comment"
	Account Kind = "account"
	Club    Kind = "club" // It has no author, and a report hides it from nobody.
)

// Target is the thing that a report is about.
type Target struct {
	Kind Kind
	ID   int64
}

// Reason is why something was reported.
type Reason string

// Reasons lists them in the order in which they are offered.
var Reasons = []Reason{"spam", "harassment", "inappropriate", "privacy", "other"}

// Outcome is how a report was settled.
type Outcome string

// The outcomes.
const (
	Dismissed Outcome = "dismissed"
	Hidden    Outcome = "hidden"
	Suspended Outcome = "suspended"
	Withdrawn Outcome = "withdrawn" // by its reporter
)

// Evidence is a copy of a target as its reporter saw it. It outlives the target and its author.
type Evidence struct {
	AuthorID int64    `json:"-"`
	Username string   `json:"username"`
	Name     string   `json:"name"`
	Text     string   `json:"text"` // the note, the comment, the bio, or a club's description and notice
	Hobby    string   `json:"hobby,omitempty"`
	Activity string   `json:"activity,omitempty"`
	RecordID int64    `json:"record,omitempty"` // the record, or the one that the comment is on
	Day      day.Date `json:"day,omitzero"`     // of a record
	Pictures []string `json:"-"`                // the names of the photos or the avatar, kept in a column of their own
}

// Service manages reports.
type Service struct {
	db            *postgres.Pool
	records       *record.Service
	comments      *comment.Service
	relations     *relation.Service
	notifications *notification.Service
	events        *event.Bus
	now           day.Clock
}

// New returns the service.
func New(db *postgres.Pool, records *record.Service, comments *comment.Service, relations *relation.Service,
	notifications *notification.Service, events *event.Bus, now day.Clock,
) *Service {
	return &Service{db: db, records: records, comments: comments, relations: relations, notifications: notifications, events: events, now: now}
}

// changeOwn runs a write to the viewer's reports, which changes what they see.
func (s *Service) changeOwn(ctx context.Context, viewer account.Viewer, write func(*postgres.Tx) error) error {
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if err := write(tx); err != nil {
			return err
		}
		return s.events.Reports.Publish(ctx, tx, []int64{viewer.ID})
	})
}

// Named returns the account with a username as a target, whether or not the viewer may see it.
func (s *Service) Named(ctx context.Context, username string) (_ Target, err error) {
	defer fault.Wrap(&err, "find an account to report")
	id, err := selectAccountID(ctx, s.db, account.UsernameKey(username))
	return Target{Account, id}, err
}

// Capture returns what a report would keep of someone else's target that the viewer may see.
func (s *Service) Capture(ctx context.Context, viewer account.Viewer, target Target) (_ Evidence, err error) {
	defer fault.Wrap(&err, "capture evidence")
	evidence, err := selectEvidence(ctx, s.db, viewer.ID, target)
	if err == nil && evidence.AuthorID == viewer.ID {
		return Evidence{}, fault.ErrNotFound
	}
	return evidence, err
}

// Complaint is what a reporter says.
type Complaint struct {
	Reason Reason
	Detail string
	Block  bool // its author too
}

// File reports a target, which hides it from the viewer, and returns the evidence that was kept. The admins are told.
func (s *Service) File(ctx context.Context, viewer account.Viewer, target Target, c Complaint) (_ Evidence, err error) {
	defer fault.Wrap(&err, "file a report")
	evidence, err := s.Capture(ctx, viewer, target)
	if fault.Is(err, fault.NotFound) && target.Kind == Comment { // Blocking first must not put its writer out of reach.
		evidence, err = selectWithheld(ctx, s.db, viewer.ID, target.ID)
	}
	if fault.Is(err, fault.NotFound) {
		evidence, err = selectFiled(ctx, s.db, viewer.ID, target) // It may be this viewer's own report that hides it.
	} else if err = cmp.Or(err, fault.OneOf("reason", &c.Reason, Reasons), text.Block("detail", &c.Detail, MaxDetail)); err == nil {
		err = s.changeOwn(ctx, viewer, func(tx *postgres.Tx) error {
			if err := insertReport(ctx, tx, viewer.ID, target, c, evidence, s.now()); err != nil {
				return err
			}
			return s.notifications.ReviseForAdmins(ctx, tx, notification.Event{Kind: notification.ReportFiled})
		})
	}
	if err == nil && c.Block && target.Kind != Club {
		err = s.relations.Block(ctx, viewer, evidence.Username)
	}
	return evidence, err
}

// Purge deletes the reports that were settled more than Kept ago.
func (s *Service) Purge(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "purge reports")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		reporters, err := deleteSettled(ctx, tx, s.now().Add(-Kept))
		if err != nil {
			return err
		}
		return s.events.Reports.Publish(ctx, tx, reporters)
	})
}
