package club

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Delete ends a club that the viewer organises. Its members keep their records and their cards. Deleting it again succeeds too.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "delete a club")
	return once.Delete(ctx, s.db, viewer.ID, "club", id, s.now(), func(tx *postgres.Tx) error {
		if err := hold(ctx, tx, id); err != nil {
			return err
		}
		if c, err := selectClub(ctx, tx, viewer.ID, id); err != nil || !c.Organiser {
			return cmp.Or[error](err, fault.ErrNotFound)
		}
		members, err := selectMemberIDs(ctx, tx, id)
		if err == nil {
			err = s.release(ctx, tx, id, members...)
		}
		if err == nil {
			others := slices.DeleteFunc(members, func(member int64) bool { return member == viewer.ID })
			err = s.parts.Notifications.ReviseFor(ctx, tx, others, notification.Event{Kind: notification.ClubWord, Reason: notification.Deleted})
		}
		if err != nil {
			return err
		}
		return s.keepOrganised(ctx, tx, id)
	})
}
