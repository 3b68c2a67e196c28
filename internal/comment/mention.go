package comment

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// MaxMentions is how many people one comment may name.
const MaxMentions = 50

// mentionsIn returns each different @name of a body.
func mentionsIn(body string) (mentions []string) {
	for _, at := range account.Mentions(body) {
		mentions = append(mentions, body[at.Start:at.End])
	}
	return slices.Compact(slices.Sorted(slices.Values(mentions)))
}

// tellMentioned tells those whom a comment names, if they may see it and have not heard of it in another way.
func (s *Service) tellMentioned(ctx context.Context, tx *postgres.Tx, id int64, w Words) error {
	for _, mention := range mentionsIn(w.Body) {
		named, err := account.FindMentioned(ctx, tx, w.Writer, mention)
		if err == nil {
			err = requireUntold(ctx, tx, named.ID, id)
		}
		if err == nil {
			_, err = s.notifications.Send(ctx, tx, notification.Event{To: named.ID, Kind: notification.Mention, Actor: w.Writer, Record: w.Record, Comment: id})
		}
		if fault.UnlessGone(err) != nil {
			return err
		}
	}
	return nil
}

func requireUntold(ctx context.Context, db postgres.DB, reader, id int64) error {
	return postgres.ExecOne(ctx, db, `
		SELECT FROM visible_comments($1) c JOIN visible_records($1) r ON r.id = c.record_id
		WHERE c.id = $2 AND NOT EXISTS (SELECT FROM notifications WHERE comment_id = $2 AND account_id = $1)`, reader, id)
}
