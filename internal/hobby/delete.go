package hobby

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Delete removes one of the viewer's hobbies with all its records. Deleting it again succeeds too.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "delete a hobby")
	return s.WithAll(ctx, viewer, func(tx *postgres.Tx, _ []Hobby) error {
		_, err := once.Deletion(viewer.ID, "hobby", id).Do(ctx, tx, viewer.ID, s.now(), func() (int64, error) {
			return 0, s.Remove(ctx, tx, viewer.ID, id)
		})
		return err
	})
}

// Remove deletes one of owner's hobbies with all its records, within WithAll.
func (s *Service) Remove(ctx context.Context, tx *postgres.Tx, owner, id int64) error {
	if err := s.events.HobbyDelete.Publish(ctx, tx, event.HobbyDelete{Account: owner, ID: id}); err != nil {
		return err
	}
	return deleteHobby(ctx, tx, owner, id)
}
