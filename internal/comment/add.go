package comment

import (
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Draft is a new comment.
type Draft struct {
	Parent *int64 // the comment that it answers, if any
	Body   string
	Once   string // the key that its form was drawn with, if any
}

// ErrParentGone refuses a reply to a comment that its writer can no longer see.
var ErrParentGone = fault.Field("body", "comment.parent_gone")

// Words is what someone has said on a record, in however many comments.
type Words struct {
	Writer, Record int64
	Body           string
}

func (w Words) key(thread int64, formKey string) once.Key[int64] {
	return once.Creation(w.Writer, "comment", formKey, fmt.Sprint(w.Record, " ", thread, " ", w.Body))
}

// Add comments on a record, or replies to one of its comments, and returns the comment's id.
// A reply to a reply joins the same thread. The same draft again returns the same comment.
// Words that a moderator has hidden on the record stay hidden.
func (s *Service) Add(ctx context.Context, viewer account.Viewer, recordID int64, draft Draft) (id int64, err error) {
	defer fault.Wrap(&err, "add a comment")
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		// A record's comments take turns, so they commit in the order of their ids and a cursor misses none.
		if err := postgres.Lock(ctx, tx, fmt.Sprint("comments ", recordID)); err != nil {
			return err
		}
		author, err := selectRecordAuthor(ctx, tx, viewer.ID, recordID)
		if err != nil {
			return err
		}
		if err := checkBody(&draft.Body); err != nil {
			return err
		}
		parent, err := findParent(ctx, tx, viewer, recordID, draft.Parent)
		if err != nil {
			return err
		}
		var fresh bool
		if id, fresh, err = s.insertOnce(ctx, tx, Words{viewer.ID, recordID, draft.Body}, parent, draft.Once); !fresh || err != nil {
			return err
		}
		if err := s.publish(ctx, tx, recordID, id); err != nil {
			return err
		}
		if err := s.tell(ctx, tx, notification.Event{Actor: viewer.ID, Record: recordID, Comment: id}, author, parent.Author.ID); err != nil {
			return err
		}
		return s.tellMentioned(ctx, tx, id, Words{viewer.ID, recordID, draft.Body})
	})
	return id, err
}

// insertOnce writes a draft again only if its comment has been deleted or edited since.
func (s *Service) insertOnce(ctx context.Context, tx *postgres.Tx, w Words, parent Comment, formKey string) (id int64, fresh bool, err error) {
	key := w.key(parent.ThreadID, formKey)
	if id, err = key.Result(ctx, tx, s.now()); err == nil {
		err = requireBody(ctx, tx, id, w.Body)
	}
	if !fault.Is(err, fault.NotFound) {
		return id, false, err
	}
	if id, err = insertComment(ctx, tx, w, parent, s.now()); err != nil {
		return 0, false, err
	}
	return id, true, key.Use(ctx, tx, w.Writer, id, s.now())
}

func findParent(ctx context.Context, tx *postgres.Tx, viewer account.Viewer, recordID int64, id *int64) (Comment, error) {
	if id == nil {
		return Comment{}, nil
	}
	parent, err := selectComment(ctx, tx, viewer.ID, *id)
	if fault.Is(err, fault.NotFound) || err == nil && parent.RecordID != recordID {
		return Comment{}, ErrParentGone
	}
	return parent, err
}

// tell notifies the person who was answered, and the record's author. Someone who is both hears once, if either switch is on.
func (s *Service) tell(ctx context.Context, tx *postgres.Tx, e notification.Event, author, answered int64) error {
	if answered != 0 {
		e.To, e.Kind = answered, notification.Reply
		if sent, err := s.notifications.Send(ctx, tx, e); err != nil || sent && answered == author {
			return err
		}
	}
	e.To, e.Kind = author, notification.Comment
	_, err := s.notifications.Send(ctx, tx, e)
	return err
}
