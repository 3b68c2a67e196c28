// Package comment owns the comments on records. They are originals, so they live in PostgreSQL only.
package comment

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/notify"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// MaxBody is the length of the longest comment, in characters.
const MaxBody = 2000

// Within this time, the same words in the same place are the same comment.
const doubleSubmit = 2 * time.Minute

// Comment is what someone said about a record.
type Comment struct {
	ID        int64
	RecordID  int64
	ThreadID  int64 // the id of the comment that it replies to, or else its own
	Author    account.Author
	Body      string
	Hidden    bool // by a moderator; only its writer still sees it
	Edited    bool
	CreatedAt time.Time
	Orphan    bool // in a Page: a placeholder goes before it, as its thread's first comment is gone
}

// IsReply reports whether the comment answers another.
func (c Comment) IsReply() bool { return c.ThreadID != c.ID }

// Service manages comments.
type Service struct {
	db       *pgxpool.Pool
	batcher  *postgres.Batcher
	accounts *account.Service
	records  *record.Service
	inbox    *notify.Service
	now      day.Clock
}

// New returns the service.
func New(db *pgxpool.Pool, accounts *account.Service, records *record.Service, inbox *notify.Service, now day.Clock) *Service {
	return &Service{db: db, batcher: postgres.NewBatcher(db), accounts: accounts, records: records, inbox: inbox, now: now}
}

func checkBody(body *string) error {
	return cmp.Or(text.Block("body", body, MaxBody), text.Required("body", body))
}

// Add comments on a record, or replies to one of its comments, and returns the comment's id.
// A reply to a reply joins the same thread.
func (s *Service) Add(ctx context.Context, viewer account.Viewer, recordID int64, parentID *int64, body string) (id int64, err error) {
	var author int64
	var parent Comment
	err = pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		// A record's comments take turns, so they commit in the order of their ids and a cursor misses none.
		if err := postgres.Lock(ctx, tx, fmt.Sprint("comments ", recordID)); err != nil {
			return err
		}
		if author, err = selectRecordAuthor(ctx, tx, viewer.ID, recordID); err != nil {
			return err
		}
		if err := checkBody(&body); err != nil {
			return err
		}
		if parent, err = findParent(ctx, tx, viewer, recordID, parentID); err != nil {
			return err
		}
		if id, err = insertComment(ctx, tx, viewer.ID, recordID, parent.ThreadID, body, s.now()); err != nil {
			return err
		}
		return s.tell(ctx, tx, notify.Event{Actor: viewer.ID, Record: recordID, Comment: id}, author, parent.Author.ID)
	})
	if err != nil {
		return 0, err
	}
	s.records.Changed()
	s.inbox.Changed(ctx, author, cmp.Or(parent.Author.ID, author))
	return id, nil
}

func findParent(ctx context.Context, tx pgx.Tx, viewer account.Viewer, recordID int64, id *int64) (Comment, error) {
	if id == nil {
		return Comment{}, nil
	}
	parent, err := selectComment(ctx, tx, viewer.ID, *id)
	if fault.Is(err, fault.NotFound) || err == nil && parent.RecordID != recordID {
		return Comment{}, fault.Field("body", "comment.parent_gone")
	}
	return parent, err
}

// tell notifies the person who was answered, and the record's author. Someone who is both hears once.
func (s *Service) tell(ctx context.Context, tx pgx.Tx, e notify.Event, author, answered int64) error {
	if answered != 0 {
		e.To, e.Kind = answered, notify.Reply
		if _, err := s.inbox.Send(ctx, tx, e); err != nil || answered == author {
			return err
		}
	}
	e.To, e.Kind = author, notify.Comment
	_, err := s.inbox.Send(ctx, tx, e)
	return err
}

// Own returns one of the viewer's comments, on a record that they may see.
func (s *Service) Own(ctx context.Context, viewer account.Viewer, id int64) (Comment, error) {
	c, err := selectComment(ctx, s.db, viewer.ID, id)
	if err == nil && c.Author.ID != viewer.ID {
		return Comment{}, fault.ErrNotFound
	}
	return c, err
}

// Edit replaces the words of one of the viewer's comments.
func (s *Service) Edit(ctx context.Context, viewer account.Viewer, id int64, body string) error {
	if _, err := s.Own(ctx, viewer, id); err != nil {
		return err
	}
	if err := checkBody(&body); err != nil {
		return err
	}
	return updateBody(ctx, s.db, id, body, s.now())
}

// Delete removes a comment that the viewer wrote or that is on their record, and returns the record's id.
// Writers can take back their words even where they can no longer see them; the id is then 0.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (int64, error) {
	deleted, err := deleteComment(ctx, s.db, viewer.ID, id)
	if err != nil {
		return 0, err
	}
	s.records.Changed()
	s.inbox.Changed(ctx, deleted.Told...)
	return deleted.RecordID, nil
}
