package club

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Create starts a club with the viewer as its organiser, and returns its id. The same form again returns the same club.
func (s *Service) Create(ctx context.Context, viewer account.Viewer, change Change, formKey string) (id int64, err error) {
	defer fault.Wrap(&err, "create a club")
	change.Name = cmp.Or(change.Name, new(""))
	if err := change.Check(); err != nil {
		return 0, err
	}
	wanted := About{Name: *change.Name, Description: *cmp.Or(change.Description, new("")), Joining: *cmp.Or(change.Joining, &Joinings[0])}
	key := once.Creation(viewer.ID, "club", formKey, fmt.Sprint(wanted))
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		id, err = key.Do(ctx, tx, viewer.ID, s.now(), func() (int64, error) { return s.insert(ctx, tx, viewer, wanted) })
		return err
	})
	return id, err
}

func (s *Service) insert(ctx context.Context, tx *postgres.Tx, viewer account.Viewer, wanted About) (int64, error) {
	id, err := postgres.Value[int64](ctx, tx, `
		WITH made AS (INSERT INTO clubs (name, description, words, joining, created_at) VALUES ($1, $2, $3, $4, $5) RETURNING id)
		INSERT INTO club_invitations (club_id, token) SELECT id, $6 FROM made RETURNING club_id`,
		wanted.Name, wanted.Description, Words(wanted.Name, wanted.Description), wanted.Joining, s.now(), rand.Text())
	if err != nil {
		return 0, err
	}
	if err := s.admit(ctx, tx, id, viewer.ID, "club.too_many"); err != nil {
		return 0, err
	}
	s.dropListed(tx)
	return id, updateOrganiser(ctx, tx, id, viewer.ID, true)
}
