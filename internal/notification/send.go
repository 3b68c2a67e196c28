package notification

import (
	"context"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// insertFrom returns the one statement that writes notifications, around a query that selects their columns.
// Nobody hears of their own doing, of a kind that they turned off, or of one event twice.
func insertFrom(events string) string {
	const columns = `account_id, kind, actor_id, record_id, comment_id, hobby_id, topic, created_at, reason, undelivered, club_id, challenge_id`
	return `
		INSERT INTO notifications (` + columns + `) SELECT * FROM (` + events + `) e (` + columns + `)
		WHERE account_id IS DISTINCT FROM actor_id
			AND NOT EXISTS (SELECT FROM notification_mutes m WHERE m.account_id = e.account_id AND m.kind = e.kind)
		ON CONFLICT DO NOTHING`
}

var insertEvent = insertFrom(`
	SELECT unnest($1::bigint[]), $2::text, nullif($3::bigint, 0), nullif($4::bigint, 0), nullif($5::bigint, 0), nullif($6::bigint, 0),
		$7::text, $8::timestamptz, $9::text, false, nullif($10::bigint, 0), nullif($11::bigint, 0)`) + ` RETURNING account_id`

// Send tells someone of an event as part of tx, and reports whether it did.
func (s *Service) Send(ctx context.Context, tx *postgres.Tx, e Event) (_ bool, err error) {
	defer fault.Wrap(&err, "send a notification")
	told, err := s.sendTo(ctx, tx, []int64{e.To}, e, s.now())
	return len(told) > 0, err
}

// sendTo is Send for several people, and returns those whom it told.
func (s *Service) sendTo(ctx context.Context, tx *postgres.Tx, to []int64, e Event, at time.Time) ([]int64, error) {
	told, err := postgres.Values[int64](ctx, tx, insertEvent, to, e.Kind, e.Actor, e.Record, e.Comment, e.Hobby, e.topic(), at, e.Reason, e.Club, e.Challenge)
	if err != nil {
		return nil, postgres.NotFound(err)
	}
	s.recountAfter(tx, told...)
	return told, s.enqueueDeliveries(ctx, tx, told, e)
}

// Revise is Send for a moderator's word, which arrives each time. It takes the place of
// what the person was told about the same thing, of its own kind or of the given ones.
func (s *Service) Revise(ctx context.Context, tx *postgres.Tx, e Event, outdated ...Kind) error {
	return s.ReviseFor(ctx, tx, []int64{e.To}, e, outdated...)
}

// ReviseFor is Revise for several people.
func (s *Service) ReviseFor(ctx context.Context, tx *postgres.Tx, to []int64, e Event, outdated ...Kind) (err error) {
	defer fault.Wrap(&err, "replace a notification")
	if err := deleteTopic(ctx, tx, to, e, append(outdated, e.Kind)); err != nil {
		return err
	}
	_, err = s.sendTo(ctx, tx, to, e, s.now())
	return err
}

// ReviseForAdmins is Revise for every admin.
func (s *Service) ReviseForAdmins(ctx context.Context, tx *postgres.Tx, e Event) error {
	admins, err := selectAdmins(ctx, tx)
	if err != nil {
		return err
	}
	return s.ReviseFor(ctx, tx, admins, e)
}

// QueueChanged has the admins' unread counts follow tx, which settles or reopens reports.
func (s *Service) QueueChanged(ctx context.Context, tx *postgres.Tx) error {
	admins, err := selectAdmins(ctx, tx)
	s.recountAfter(tx, admins...)
	return err
}

// TellAdmins sends an event to every admin.
func (s *Service) TellAdmins(ctx context.Context, e Event) (err error) {
	defer fault.Wrap(&err, "tell the admins")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		admins, err := selectAdmins(ctx, tx)
		if err == nil {
			_, err = s.sendTo(ctx, tx, admins, e, s.now())
		}
		return err
	})
}

// ReactionSQL is the first half of Send for a reaction, which is too frequent to spend a transaction's round trips on.
// It goes in the reaction's own statement, around a query that selects the author, the actor, the record and the time.
// It returns the column undelivered: whether the author has somewhere outside the site to hear of it.
func ReactionSQL(reactions string) string {
	return insertFrom(`
		SELECT author, 'reaction', actor, record, NULL::bigint, NULL::bigint, record::text, at, '',
			EXISTS (SELECT FROM push_subscriptions WHERE account_id = author), NULL::bigint, NULL::bigint
		FROM (`+reactions+`) r (author, actor, record, at)`) + ` RETURNING undelivered`
}

// Reacted is the second half, for when a reaction to an author's record has been added or withdrawn.
func (s *Service) Reacted(ctx context.Context, author int64, undelivered bool) {
	s.recount(ctx, author)
	if !undelivered {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, enqueueTimeout)
	defer cancel()
	if err := s.DeliverReactions(ctx); err != nil {
		s.log.WarnContext(ctx, "a reaction's delivery is left for later", "error", err)
	}
}
