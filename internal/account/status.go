package account

import (
	"context"

	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Status says whether an account takes part.
type Status string

// The statuses. An account that is not active is hidden from everyone, and cannot sign in.
const (
	Active    Status = "active"
	Suspended Status = "suspended"
	Deleting  Status = "deleting"
)

// Find returns the id of the account with a username, whoever may see it. It is for whoever runs the site.
func (s *Service) Find(ctx context.Context, username string) (_ int64, err error) {
	defer fault.Wrap(&err, "find an account")
	found, err := selectCredentials(ctx, s.db, UsernameKey(username))
	return found.ID, err
}

// IsAdmin asks PostgreSQL, as Redis never grants access.
func (s *Service) IsAdmin(ctx context.Context, viewer Viewer) (_ bool, err error) {
	defer fault.Wrap(&err, "check for an admin")
	return selectIsAdmin(ctx, s.db, viewer.ID)
}

// SetAdmin grants or revokes admin. The last admin cannot be removed.
func (s *Service) SetAdmin(ctx context.Context, id int64, admin bool) (err error) {
	defer fault.Wrap(&err, "grant or revoke admin")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error { return s.SetAdminTx(ctx, tx, id, admin) })
}

// SetAdminTx is SetAdmin within a transaction.
func (s *Service) SetAdminTx(ctx context.Context, tx *postgres.Tx, id int64, admin bool) (err error) {
	defer fault.Wrap(&err, "set an admin")
	if !admin {
		if err := keepAnAdmin(ctx, tx, id, false); err != nil {
			return err
		}
	}
	s.dropCopies(tx, id)
	return updateAdmin(ctx, tx, id, admin)
}

// SetStatus suspends or restores an account, or marks it for deletion, which is final. One that is not active is signed out everywhere.
func (s *Service) SetStatus(ctx context.Context, tx *postgres.Tx, id int64, status Status) (err error) {
	defer fault.Wrap(&err, "set an account's status")
	if status != Active {
		if err := keepAnAdmin(ctx, tx, id, status == Deleting); err != nil {
			return err
		}
	}
	if err := updateStatus(ctx, tx, id, status); err != nil {
		return err
	}
	s.dropCopies(tx, id)
	if status != Active {
		if err := s.signOutEverywhere(ctx, tx, id); err != nil {
			return err
		}
	}
	if status == Deleting {
		if err := deleteWays(ctx, tx, id); err != nil {
			return err
		}
	}
	return s.events.Status.Publish(ctx, tx, event.Status{Account: id, Active: status == Active})
}

func (s *Service) signOutEverywhere(ctx context.Context, tx *postgres.Tx, id int64) error {
	devices, err := deleteDevices(ctx, tx, id, 0)
	tx.AfterCommit(func(ctx context.Context) {
		if err := s.sessions.Revoke(ctx, devices...); err != nil { // The account's status keeps those sessions out anyway.
			s.log.WarnContext(ctx, "an inactive account's sessions are left to expire", "error", err)
		}
	})
	return err
}

// keepAnAdmin refuses to take away the last admin, unless they leave an empty site behind.
func keepAnAdmin(ctx context.Context, tx *postgres.Tx, id int64, leaving bool) error {
	if err := postgres.Lock(ctx, tx, "admins"); err != nil {
		return err
	}
	standing, err := selectAdminStanding(ctx, tx, id)
	if err == nil && standing.Last && (standing.Others || !leaving) {
		return fault.Field("", "account.last_admin")
	}
	return err
}

// Erase removes an account that is being deleted. Every row that it owns goes with it.
func (s *Service) Erase(ctx context.Context, id int64) (err error) {
	defer fault.Wrap(&err, "erase an account")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		s.dropCopies(tx, id)
		if err := s.events.Status.Publish(ctx, tx, event.Status{Account: id}); err != nil {
			return err
		}
		return deleteAccount(ctx, tx, id)
	})
}
