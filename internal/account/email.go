package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// ConfirmationLifetime is how long the link that confirms an address works.
const ConfirmationLifetime = 7 * 24 * time.Hour

var errDeadConfirmation = &fault.Error{Kind: fault.NotFound, Message: "email.dead"}

// Email is an account's addresses. Either may be empty.
type Email struct {
	Confirmed   string // where mail goes
	Unconfirmed string // takes its place once confirmed
	Unsubscribe string // the token with which a mail's reader can stop reminders
}

// Fields returns the address as its form shows it: the one that was given last.
func (e Email) Fields() edit.Fields { return edit.Fields{"email": cmp.Or(e.Unconfirmed, e.Confirmed)} }

// Email returns the viewer's own addresses.
func (s *Service) Email(ctx context.Context, viewer Viewer) (_ Email, err error) {
	defer fault.Wrap(&err, "read an address")
	return selectEmail(ctx, s.db, viewer.ID, "")
}

// ByUnsubscribeToken returns the id of the account that a token belongs to.
func (s *Service) ByUnsubscribeToken(ctx context.Context, token string) (_ int64, err error) {
	defer fault.Wrap(&err, "look up an unsubscribe token")
	return selectByUnsubscribeToken(ctx, s.db, token)
}

// ConfirmEmail puts an address in use, and ends the reset links that went to the old one. The link works only for
// the account that asked for it: whoever gets it through a typing mistake must not be able to confirm their own address.
func (s *Service) ConfirmEmail(ctx context.Context, viewer Viewer, token string) (err error) {
	defer fault.Wrap(&err, "confirm an address")
	err = confirmEmail(ctx, s.db, viewer.ID, tokenHash(token), s.now())
	if fault.Is(err, fault.NotFound) {
		return errDeadConfirmation
	}
	return err
}

type confirmationJob struct {
	Account int64 `json:"account"`
}

func (confirmationJob) Kind() string { return "confirmation-mail" }

// SetEmail asks the viewer to confirm an address, and reports whether that is needed: an empty one removes theirs at once,
// and the one in use only withdraws a change. The caller has checked their proof.
func (m *Mailer) SetEmail(ctx context.Context, viewer Viewer, email string, version edit.Version) (waits bool, err error) {
	if err := checkEmail(&email); err != nil {
		return false, err
	}
	err = m.accounts.db.InTx(ctx, func(tx *postgres.Tx) error {
		saved, err := selectEmail(ctx, tx, viewer.ID, "FOR NO KEY UPDATE")
		if err != nil {
			return err
		}
		form := edit.Form{Version: version, Account: viewer.ID, SentAt: m.accounts.now()}
		if changes, err := edit.Changes(ctx, tx, form, saved.Fields(), "email", email); !changes {
			waits = email != "" && email == saved.Unconfirmed
			return err
		}
		if waits, err = updateNewEmail(ctx, tx, viewer.ID, email); err != nil || !waits {
			return err
		}
		return m.enqueueConfirmation(ctx, tx, viewer.ID)
	})
	if err != nil {
		return false, fmt.Errorf("change an address: %w", err)
	}
	return waits, nil
}

// RequestConfirmation has a link sent to the account's unconfirmed address, if it has one. Earlier links keep working.
func (m *Mailer) RequestConfirmation(ctx context.Context, accountID int64) (err error) {
	defer fault.Wrap(&err, "queue a confirmation mail")
	return m.accounts.db.InTx(ctx, func(tx *postgres.Tx) error { return m.enqueueConfirmation(ctx, tx, accountID) })
}

func (m *Mailer) enqueueConfirmation(ctx context.Context, tx *postgres.Tx, accountID int64) error {
	if !m.Configured() {
		return nil
	}
	return m.queue.Enqueue(ctx, tx, confirmationJob{accountID})
}

func (m *Mailer) sendConfirmation(ctx context.Context, job confirmationJob) error {
	to, email, err := m.recipient(ctx, job.Account)
	if err != nil || email.Unconfirmed == "" {
		return err
	}
	token := rand.Text()
	if err := insertConfirmation(ctx, m.accounts.db, tokenHash(token), to.ID, email.Unconfirmed, m.accounts.now()); err != nil {
		return err
	}
	return m.send(ctx, Link{Kind: ConfirmationLink, To: to, Path: "/settings/email/" + token}, email.Unconfirmed)
}
