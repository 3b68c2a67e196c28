package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

// How long a single-use link works.
const (
	ResetLifetime      = time.Hour
	InvitationLifetime = 14 * 24 * time.Hour
)

var errDeadReset = &fault.Error{Kind: fault.NotFound, Message: "reset.dead"}

func tokenHash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// ChangePassword sets a new password and signs out every other device. The caller has checked the person's proof.
func (s *Service) ChangePassword(ctx context.Context, who session.Identity, password NewPassword) (err error) {
	defer fault.Wrap(&err, "store a new password")
	_, err = s.setPassword(ctx, password, who.Device, func(*postgres.Tx) (int64, error) { return who.Account, nil })
	return err
}

// ResetPath returns the local address of a new link that sets an account's password. The caller decides who gets it.
func (s *Service) ResetPath(ctx context.Context, id int64) (_ string, err error) {
	defer fault.Wrap(&err, "make a reset link")
	token := rand.Text()
	return "/reset/" + token, insertReset(ctx, s.db, tokenHash(token), id, s.now())
}

// CheckReset returns the account that a reset link is for, without using the link up.
func (s *Service) CheckReset(ctx context.Context, token string) (_ Author, err error) {
	defer fault.Wrap(&err, "check a reset link")
	whose, err := selectResetAccount(ctx, s.db, tokenHash(token), s.now())
	return whose, deadIfMissing(err)
}

// Connected reports whether an account has anything that NewPassword.Disconnect would shut out.
func (s *Service) Connected(ctx context.Context, id int64) (_ bool, err error) {
	defer fault.Wrap(&err, "look for an account's connections")
	return selectConnected(ctx, s.db, id)
}

// Reset uses a link up, sets the password, signs out every device, and returns the account's id.
func (s *Service) Reset(ctx context.Context, token string, password NewPassword) (_ int64, err error) {
	defer fault.Wrap(&err, "use a reset link")
	if _, err := s.CheckReset(ctx, token); err != nil {
		return 0, err
	}
	return s.setPassword(ctx, password, 0, func(tx *postgres.Tx) (int64, error) {
		id, err := deleteReset(ctx, tx, tokenHash(token))
		return id, deadIfMissing(err)
	})
}

func deadIfMissing(err error) error {
	if fault.Is(err, fault.NotFound) {
		return errDeadReset
	}
	return err
}

func (s *Service) setPassword(ctx context.Context, password NewPassword, keepDevice int64, whose func(*postgres.Tx) (int64, error)) (id int64, err error) {
	hash, err := s.HashPassword(ctx, password.Password)
	if err != nil {
		return 0, err
	}
	var ended []int64
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if id, err = whose(tx); err != nil {
			return err
		}
		if err := updatePassword(ctx, tx, id, hash); err != nil {
			return err
		}
		if err := password.use(ctx, tx, id, s.now()); err != nil {
			return err
		}
		if ended, err = deleteDevices(ctx, tx, id, keepDevice); err != nil || !password.Disconnect {
			return err
		}
		return s.events.Disconnect.Publish(ctx, tx, id)
	})
	if err != nil {
		return 0, err
	}
	return id, s.sessions.Revoke(context.WithoutCancel(ctx), ended...)
}
