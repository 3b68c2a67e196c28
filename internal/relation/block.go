package relation

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
)

// Block hides the viewer and another account from each other, and ends their follows both ways.
// It also works on someone who blocked first, or they could lift their block whenever they wished to be heard.
func (s *Service) Block(ctx context.Context, viewer account.Viewer, username string) error {
	var done followed
	other, err := s.between(ctx, viewer, username, func(tx pgx.Tx, other int64) (err error) {
		done.Order, err = insertBlock(ctx, tx, viewer.ID, other, s.now())
		return err
	})
	if err != nil {
		return err
	}
	s.mirrorFollow(ctx, viewer.ID, other, 0, done)
	s.mirrorFollow(ctx, other, viewer.ID, 0, done)
	s.HiddenChanged(ctx, viewer.ID, other)
	return nil
}

// Unblock lifts the viewer's block, if there is one. The follows that it ended stay ended.
func (s *Service) Unblock(ctx context.Context, viewer account.Viewer, username string) error {
	other, err := s.between(ctx, viewer, username, func(tx pgx.Tx, other int64) error {
		return deleteBlock(ctx, tx, viewer.ID, other)
	})
	if err == nil {
		s.HiddenChanged(ctx, viewer.ID, other)
	}
	return err
}
