package comment

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Own returns one of the viewer's comments, on a record that they may see.
func (s *Service) Own(ctx context.Context, viewer account.Viewer, id int64) (_ Comment, err error) {
	defer fault.Wrap(&err, "read one's own comment")
	c, err := selectComment(ctx, s.db, viewer.ID, id)
	if err == nil && c.Author.ID != viewer.ID {
		return Comment{}, fault.ErrNotFound
	}
	return c, err
}

// Fields returns a comment as its form shows it.
func (c Comment) Fields() edit.Fields { return edit.Fields{"body": c.Body} }

// Edit replaces the words of one of the viewer's comments.
func (s *Service) Edit(ctx context.Context, viewer account.Viewer, id int64, body string, version edit.Version) (err error) {
	defer fault.Wrap(&err, "edit a comment")
	own, err := s.Own(ctx, viewer, id)
	if err != nil {
		return err
	}
	if err := checkBody(&body); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		saved, err := holdBody(ctx, tx, id)
		if err != nil {
			return err
		}
		form := edit.Form{Version: version, Account: viewer.ID, SentAt: s.now()}
		if changes, err := edit.Changes(ctx, tx, form, Comment{Body: saved}.Fields(), "body", body); !changes {
			return err
		}
		if err := s.publish(ctx, tx, own.RecordID, id); err != nil { // New words may be hidden ones, or no longer.
			return err
		}
		words := Words{viewer.ID, own.RecordID, body}
		if err := updateBody(ctx, tx, id, words, s.now()); err != nil {
			return err
		}
		return s.tellMentioned(ctx, tx, id, words)
	})
}
