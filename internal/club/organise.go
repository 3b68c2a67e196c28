package club

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// organiseOne is Organise for a change to how someone stands with the club.
func (s *Service) organiseOne(ctx context.Context, viewer account.Viewer, id int64, username string,
	change func(tx *postgres.Tx, other int64, theirs Standing) error,
) error {
	return s.Organise(ctx, viewer, id, func(tx *postgres.Tx, _ Club) error {
		other, err := selectAccountID(ctx, tx, username)
		if err != nil {
			return cmp.Or(fault.UnlessGone(err), fault.Field("username", "block.nobody"))
		}
		theirs, err := selectAnyClub(ctx, tx, other, id)
		if err != nil {
			return err
		}
		return change(tx, other, theirs.Standing)
	})
}

// SetOrganiser makes a member an organiser of a club that the viewer organises, or an ordinary member again. The last one cannot step down.
func (s *Service) SetOrganiser(ctx context.Context, viewer account.Viewer, id int64, username string, is bool) (err error) {
	defer fault.Wrap(&err, "appoint an organiser")
	err = s.organiseOne(ctx, viewer, id, username, func(tx *postgres.Tx, other int64, theirs Standing) error {
		switch {
		case theirs.Organiser == is:
			return nil
		case !theirs.Member:
			return fault.Field("", "club.left_meanwhile")
		case is:
			return s.appoint(ctx, tx, id, other)
		}
		others, err := postgres.Value[bool](ctx, tx, `
			SELECT EXISTS (
				SELECT FROM club_members m JOIN visible_accounts(0) a ON a.id = m.account_id WHERE club_id = $1 AND organiser AND a.id <> $2)`, id, other)
		if err != nil || !others {
			return cmp.Or(err, fault.Field("", "club.last_organiser"))
		}
		if err := updateOrganiser(ctx, tx, id, other, false); err != nil {
			return err
		}
		return s.events.Clubs.Publish(ctx, tx, []int64{other})
	})
	if !is && viewer.Is(username) && fault.Is(err, fault.NotFound) { // They have stepped down already.
		_, err = s.AsMember(ctx, viewer, id)
	}
	return err
}

func (s *Service) appoint(ctx context.Context, tx *postgres.Tx, id, member int64) error {
	if err := updateOrganiser(ctx, tx, id, member, true); err != nil {
		return err
	}
	return s.parts.Notifications.Revise(ctx, tx, notification.Event{To: member, Kind: notification.ClubNews, Reason: notification.Appointed, Club: id})
}

func updateOrganiser(ctx context.Context, db postgres.DB, id, member int64, is bool) error {
	return postgres.Exec(ctx, db, `UPDATE club_members SET organiser = $3 WHERE club_id = $1 AND account_id = $2`, id, member, is)
}

// TakeOut takes a record out of a club that the viewer organises. It stays its author's, and cannot be shared there again.
func (s *Service) TakeOut(ctx context.Context, viewer account.Viewer, id, recordID int64) (err error) {
	defer fault.Wrap(&err, "take a record out of a club")
	return s.Organise(ctx, viewer, id, func(tx *postgres.Tx, _ Club) error { return s.parts.Records.TakeOut(ctx, tx, id, recordID) })
}
