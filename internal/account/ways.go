package account

import (
	"context"
	"slices"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

// ProofLifetime is how long a device may change the ways in, once its person has confirmed who they are.
const ProofLifetime = 10 * time.Minute

// Ways is how an account can be signed in to.
type Ways struct {
	Password bool
	Passkeys []Passkey
	Logins   []Login
	Proved   bool // on the device that asks, within ProofLifetime
}

// Accepted is what the site takes with its present settings. A passkey or a login that it would not take is no way in.
type Accepted struct {
	PasskeyHost string
	Issuers     []string
}

// Working returns the ways that the site accepts.
func (w Ways) Working(a Accepted) Ways {
	w.Passkeys = slices.DeleteFunc(slices.Clone(w.Passkeys), func(p Passkey) bool { return p.Host != a.PasskeyHost })
	w.Logins = slices.DeleteFunc(slices.Clone(w.Logins), func(l Login) bool { return !slices.Contains(a.Issuers, l.Issuer) })
	return w
}

// Count returns how many ways there are.
func (w Ways) Count() int {
	if w.Password {
		return 1 + len(w.Passkeys) + len(w.Logins)
	}
	return len(w.Passkeys) + len(w.Logins)
}

// Ways returns the ways in to a device's account.
func (s *Service) Ways(ctx context.Context, who session.Identity) (_ Ways, err error) {
	defer fault.Wrap(&err, "list the ways in")
	return selectWays(ctx, s.db, who, s.now().Add(-ProofLifetime))
}

// NoteProof notes that a device's person has just confirmed who they are.
func (s *Service) NoteProof(ctx context.Context, who session.Identity) (err error) {
	defer fault.Wrap(&err, "note a proof")
	return updateProof(ctx, s.db, who, s.now())
}

// RemovePassword leaves the viewer's account to its other ways in. The caller has checked their proof.
func (s *Service) RemovePassword(ctx context.Context, viewer Viewer, a Accepted) (err error) {
	defer fault.Wrap(&err, "remove a password")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		return keepAWayIn(ctx, tx, viewer.ID, a, func() error { return updatePassword(ctx, tx, viewer.ID, "") })
	})
}

// RemovePasskey is RemovePassword for a passkey.
func (s *Service) RemovePasskey(ctx context.Context, viewer Viewer, id int64, a Accepted) (err error) {
	defer fault.Wrap(&err, "remove a passkey")
	return once.Delete(ctx, s.db, viewer.ID, "passkey", id, s.now(), func(tx *postgres.Tx) error {
		return keepAWayIn(ctx, tx, viewer.ID, a, func() error { return deletePasskey(ctx, tx, viewer.ID, id) })
	})
}

// RemoveLogin is RemovePassword for a login at a provider.
func (s *Service) RemoveLogin(ctx context.Context, viewer Viewer, id int64, a Accepted) (err error) {
	defer fault.Wrap(&err, "remove a login")
	return once.Delete(ctx, s.db, viewer.ID, "login", id, s.now(), func(tx *postgres.Tx) error {
		return keepAWayIn(ctx, tx, viewer.ID, a, func() error { return deleteLogin(ctx, tx, viewer.ID, id) })
	})
}

// keepAWayIn refuses a removal that leaves none. It holds the account, so that two removals cannot each count on the other's way.
func keepAWayIn(ctx context.Context, tx *postgres.Tx, accountID int64, a Accepted, remove func() error) error {
	if err := holdAccount(ctx, tx, accountID); err != nil {
		return err
	}
	if err := remove(); err != nil {
		return err
	}
	left, err := selectWays(ctx, tx, session.Identity{Account: accountID}, time.Time{})
	if err == nil && left.Working(a).Count() == 0 {
		return fault.Field("", "ways.last")
	}
	return err
}
