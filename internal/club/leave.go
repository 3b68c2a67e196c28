package club

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Remove takes someone out of a club, along with their records. A member may remove themselves, and an organiser anyone.
// Whoever is removed by another cannot come back by the link that the club has now.
func (s *Service) Remove(ctx context.Context, viewer account.Viewer, id int64, username string) (err error) {
	defer fault.Wrap(&err, "take someone out of a club")
	if !viewer.Is(username) {
		return s.shutOut(ctx, viewer, id, username, false)
	}
	return fault.UnlessGone(s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if err := hold(ctx, tx, id); err != nil {
			return err
		}
		return s.leave(ctx, tx, id, viewer.ID)
	}))
}

// Ban is Remove that also keeps someone from any later link, and from asking to join.
func (s *Service) Ban(ctx context.Context, viewer account.Viewer, id int64, username string) (err error) {
	defer fault.Wrap(&err, "ban someone from a club")
	return s.shutOut(ctx, viewer, id, username, true)
}

// shutOut also holds for someone who has left just before, so that leaving first is no way round it.
func (s *Service) shutOut(ctx context.Context, viewer account.Viewer, id int64, username string, ban bool) error {
	return s.organiseOne(ctx, viewer, id, username, func(tx *postgres.Tx, other int64, theirs Standing) error {
		if other == viewer.ID {
			return fault.Field("username", "club.not_yourself")
		}
		if err := postgres.Exec(ctx, tx, `
			INSERT INTO club_removals AS x SELECT club_id, $2, token, $3 FROM club_invitations WHERE club_id = $1
			ON CONFLICT (club_id, account_id) DO UPDATE SET banned = x.banned OR $3`, id, other, ban); err != nil {
			return postgres.NotFound(err)
		}
		if !theirs.Member {
			return fault.UnlessGone(s.endRequest(ctx, tx, id, other))
		}
		if err := s.leave(ctx, tx, id, other); err != nil {
			return err
		}
		return s.parts.Notifications.Revise(ctx, tx, notification.Event{To: other, Kind: notification.ClubWord, Reason: notification.Removed, Club: id})
	})
}

// Forgive lets someone who was removed or banned join again as anyone else does.
func (s *Service) Forgive(ctx context.Context, viewer account.Viewer, id int64, username string) (err error) {
	defer fault.Wrap(&err, "lift a ban")
	return s.organiseOne(ctx, viewer, id, username, func(tx *postgres.Tx, other int64, _ Standing) error {
		return postgres.Exec(ctx, tx, `DELETE FROM club_removals WHERE club_id = $1 AND account_id = $2`, id, other)
	})
}

// leave takes a member out of a club that tx holds.
func (s *Service) leave(ctx context.Context, tx *postgres.Tx, id, member int64) error {
	clock, err := postgres.Row[memberClock](ctx, tx, `
		SELECT timezone, day_start FROM club_members m JOIN accounts a ON a.id = m.account_id WHERE club_id = $1 AND account_id = $2`, id, member)
	if err != nil {
		return err
	}
	if err := s.release(ctx, tx, id, member); err != nil {
		return err
	}
	if err := s.events.Left.Publish(ctx, tx, event.Left{Club: id, Account: member, Day: clock.today(s.now())}); err != nil {
		return err
	}
	return s.keepOrganised(ctx, tx, id)
}

// release takes members out of a club that tx holds, with their records. Its locks come in the order that a save's do:
// hobbies, memberships, records.
func (s *Service) release(ctx context.Context, tx *postgres.Tx, id int64, members ...int64) error {
	if err := hobby.UnlinkAll(ctx, tx, id, members...); err != nil {
		return err
	}
	if err := postgres.Exec(ctx, tx, `SELECT FROM club_members WHERE club_id = $1 AND account_id = ANY($2) FOR UPDATE`, id, members); err != nil {
		return err
	}
	if err := s.index(ctx, tx, id); err != nil { // Their last records count toward their cards too.
		return err
	}
	for _, member := range members {
		if err := s.parts.Records.Withdraw(ctx, tx, id, member); err != nil {
			return err
		}
	}
	if err := s.Changed(ctx, tx, id); err != nil {
		return err
	}
	if err := postgres.Exec(ctx, tx, `DELETE FROM club_members WHERE club_id = $1 AND account_id = ANY($2)`, id, members); err != nil {
		return err
	}
	return s.index(ctx, tx, id) // They are out by now, so this leaves their parts in finished challenges alone.
}

// keepOrganised has the longest-standing active member take over a club that no active organiser is left in. An empty club goes.
func (s *Service) keepOrganised(ctx context.Context, tx *postgres.Tx, id int64) error {
	s.dropListed(tx)
	heir, err := postgres.Value[int64](ctx, tx, `
		WITH emptied AS (DELETE FROM clubs WHERE id = $1 AND NOT EXISTS (SELECT FROM club_members WHERE club_id = $1)),
		active AS (SELECT m.* FROM club_members m JOIN visible_accounts(0) a ON a.id = m.account_id WHERE club_id = $1)
		SELECT account_id FROM active WHERE NOT EXISTS (SELECT FROM active WHERE organiser) ORDER BY id LIMIT 1`, id)
	if err != nil {
		return fault.UnlessGone(err)
	}
	return s.appoint(ctx, tx, id, heir)
}

// onStatus takes an account that is being deleted out of its clubs. One that is suspended stays in them, unseen.
func (s *Service) onStatus(ctx context.Context, tx *postgres.Tx, e event.Status) error {
	type membership struct {
		Club     int64
		Deleting bool
	}
	all, err := postgres.Rows[membership](ctx, tx, `
		SELECT id, (SELECT status = 'deleting' FROM accounts WHERE id = $1) FROM clubs
		WHERE id IN (SELECT club_id FROM club_members WHERE account_id = $1) ORDER BY id FOR NO KEY UPDATE`, e.Account)
	for _, m := range all {
		if m.Deleting && err == nil {
			err = s.release(ctx, tx, m.Club, e.Account)
		}
		if err == nil {
			err = s.keepOrganised(ctx, tx, m.Club)
		}
	}
	return err
}
