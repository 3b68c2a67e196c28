package record

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Delete removes one of the viewer's records, and returns its hobby's id. Deleting it again gives the same answer.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (hobbyID int64, err error) {
	defer fault.Wrap(&err, "delete a record")
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		hobbyID, err = s.delete(ctx, tx, viewer.ID, id)
		return err
	})
	return hobbyID, err
}

func (s *Service) delete(ctx context.Context, tx *postgres.Tx, owner, id int64) (hobbyID int64, err error) {
	return once.Deletion(owner, "record", id).Do(ctx, tx, owner, s.now(), func() (int64, error) {
		if err := s.publishDeletion(ctx, tx, owner, `id`, id); err != nil {
			return 0, err
		}
		return deleteRecord(ctx, tx, owner, id)
	})
}

func (s *Service) onHobbyDelete(ctx context.Context, tx *postgres.Tx, e event.HobbyDelete) error {
	return s.publishDeletion(ctx, tx, e.Account, `hobby_id`, e.ID)
}

// publishDeletion says that those of owner's records that have one of some ids in a column are about to be deleted.
func (s *Service) publishDeletion(ctx context.Context, tx *postgres.Tx, owner int64, column string, ids ...int64) error {
	e := event.Records{Account: owner, Visibility: true}
	err := tx.QueryRow(ctx, `
		SELECT array_agg(id), bool_or(audience = 'public') IS TRUE FROM records WHERE account_id = $1 AND `+column+` = ANY($2)`, owner, ids).Scan(&e.IDs, &e.Public)
	if err != nil {
		return err
	}
	return s.events.Records.Publish(ctx, tx, e)
}
