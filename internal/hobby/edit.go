package hobby

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Update changes one of the viewer's hobbies. A new target applies from this week on.
// If the name changes, renamed runs within the transaction, for what was derived from it.
func (s *Service) Update(ctx context.Context, viewer account.Viewer, id int64, change Change, renamed func(pgx.Tx) error) error {
	err := s.withOne(ctx, viewer, id, func(tx pgx.Tx, h Hobby, _ []Hobby) error {
		if err := change.Check(); err != nil {
			return err
		}
		wanted := h.settings().with(change)
		if err := updateHobby(ctx, tx, id, wanted); err != nil {
			return err
		}
		if wanted.perWeek != h.PerWeek() {
			since := max(viewer.Calendar().Today(s.now()), h.Targets[len(h.Targets)-1].Since)
			if err := upsertTarget(ctx, tx, id, Target{since, wanted.perWeek}); err != nil {
				return err
			}
		}
		if wanted.name == h.Name {
			return nil
		}
		return renamed(tx)
	})
	if postgres.Violates(err, "hobby_name_is_unique") {
		return errNameTaken
	}
	return err
}

// Move puts a hobby at a place among the viewer's active ones, counted from 1.
func (s *Service) Move(ctx context.Context, viewer account.Viewer, id int64, place int) error {
	return s.withOne(ctx, viewer, id, func(tx pgx.Tx, _ Hobby, all []Hobby) error {
		var order []int64
		for _, h := range all {
			if h.ID != id && !h.Archived {
				order = append(order, h.ID)
			}
		}
		return updateOrder(ctx, tx, slices.Insert(order, min(max(place, 1)-1, len(order)), id))
	})
}

// SetArchived archives or restores a hobby. A restored one goes last.
func (s *Service) SetArchived(ctx context.Context, viewer account.Viewer, id int64, archived bool) error {
	return s.withOne(ctx, viewer, id, func(tx pgx.Tx, h Hobby, all []Hobby) error {
		if h.Archived == archived {
			return nil
		}
		if err := checkRoom(all, 0); !archived && err != nil {
			return err
		}
		return updateArchived(ctx, tx, id, archived)
	})
}

// Delete removes a hobby with all its records.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) error {
	return s.withOne(ctx, viewer, id, func(tx pgx.Tx, _ Hobby, _ []Hobby) error { return deleteHobby(ctx, tx, id) })
}

// withOne is WithAll for a change to one hobby.
func (s *Service) withOne(ctx context.Context, viewer account.Viewer, id int64, change func(pgx.Tx, Hobby, []Hobby) error) error {
	return s.WithAll(ctx, viewer, func(tx pgx.Tx, all []Hobby) error {
		i := slices.IndexFunc(all, func(h Hobby) bool { return h.ID == id })
		if i < 0 {
			return fault.ErrNotFound
		}
		return change(tx, all[i], all)
	})
}
