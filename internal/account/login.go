package account

import (
	"context"

	"pastime/internal/platform/fault"
)

// Login is who someone is at an OpenID Connect provider. Only its issuer and subject identify them.
type Login struct {
	ID              int64
	Issuer, Subject string
	Name            string // what the provider calls them, if it says
}

// AddLogin links a login to the viewer's account. The caller has checked it, and their proof.
func (s *Service) AddLogin(ctx context.Context, viewer Viewer, l Login) (err error) {
	defer fault.Wrap(&err, "link a login")
	if owner, err := selectLoginOwner(ctx, s.db, l); err == nil && owner.Account == viewer.ID {
		return nil
	}
	return insertLogin(ctx, s.db, viewer.ID, l, s.now())
}

// ByLogin returns the id of the account that a login opens, or fault.ErrNotFound.
func (s *Service) ByLogin(ctx context.Context, l Login) (_ int64, err error) {
	defer fault.Wrap(&err, "look up a login")
	owner, err := selectLoginOwner(ctx, s.db, l)
	if err != nil {
		return 0, err
	}
	return owner.Account, owner.Status.refusal("")
}
