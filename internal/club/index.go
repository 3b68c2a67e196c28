package club

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Saving a record only appends to an outbox. The club's index and its members' totals follow from that: in the
// background, or at once if one of its members is about to read them.

// gather is how long writes are left to collect before the index follows them.
const gather = 400 * time.Millisecond

// CatchUp brings the indexes of the viewer's clubs up to date, so that they read their own writes, and everyone else's.
func (s *Service) CatchUp(ctx context.Context, viewer account.Viewer) (err error) {
	defer fault.Wrap(&err, "catch up with one's clubs")
	behind, err := postgres.Values[int64](ctx, s.db.Batched(), `
		SELECT club_id FROM club_members m WHERE account_id = $1 AND (SELECT true FROM club_outbox WHERE club_id = m.club_id LIMIT 1)`, viewer.ID)
	return cmp.Or(err, s.indexEach(ctx, behind))
}

// CatchUpAll is CatchUp for every club.
func (s *Service) CatchUpAll(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "catch up with the clubs")
	behind, err := postgres.Values[int64](ctx, s.db, `SELECT DISTINCT club_id FROM club_outbox`)
	return cmp.Or(err, s.indexEach(ctx, behind))
}

// Run follows this process's writes of records until ctx ends.
func (s *Service) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.written:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(gather):
		}
		if err := s.CatchUpAll(ctx); err != nil && ctx.Err() == nil {
			s.log.WarnContext(ctx, "the clubs' indexes are left for later", "error", err)
		}
	}
}

func (s *Service) onRecords(_ context.Context, tx *postgres.Tx, _ event.Records) error {
	tx.AfterCommit(func(context.Context) {
		select {
		case s.written <- struct{}{}:
		default:
		}
	})
	return nil
}

func (s *Service) indexEach(ctx context.Context, ids []int64) (failures error) {
	for _, id := range ids {
		failures = errors.Join(failures, s.db.InTx(ctx, func(tx *postgres.Tx) error {
			if err := hold(ctx, tx, id); fault.UnlessGone(err) != nil { // One that has gone still has its outbox emptied.
				return err
			}
			return s.index(ctx, tx, id)
		}))
	}
	return failures
}

// index empties the outbox of a club that tx holds. It counts afresh, and so is right however often a record has changed.
func (s *Service) index(ctx context.Context, tx *postgres.Tx, id int64) error {
	changed, err := takeOutbox(ctx, tx, id)
	if err != nil {
		return fault.UnlessGone(err)
	}
	added, err := updateIndex(ctx, tx, id, changed)
	if err != nil {
		return err
	}
	if err := countDays(ctx, tx, id, changed.Accounts); err != nil {
		return err
	}
	for _, share := range added {
		if share.Day != share.today(s.now()) {
			continue
		}
		news := notification.Event{Club: id, Reason: notification.Shared, Actor: share.Author, Record: share.Record, Day: share.Day}
		if err := s.parts.Notifications.AnnounceToClub(ctx, tx, news); err != nil {
			return err
		}
	}
	return s.events.Shares.Publish(ctx, tx, event.Shares{Club: id, Accounts: changed.Accounts, Days: changed.Range})
}
