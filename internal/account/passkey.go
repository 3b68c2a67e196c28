package account

import (
	"cmp"
	"context"
	"time"

	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Limits on passkeys.
const (
	MaxPasskeys    = 20
	MaxPasskeyName = 60
)

// Passkey is a passkey of an account.
type Passkey struct {
	ID   int64
	Name string // may be empty
	Credential
	CreatedAt time.Time
	UsedAt    *time.Time
}

// Credential is what WebAuthn needs of a passkey. None of it is secret.
type Credential struct {
	Host                                string
	CredentialID, UserHandle, PublicKey []byte
	SignCount                           uint32
	BackupEligible                      bool
}

// Fields returns a passkey as its form shows it.
func (p Passkey) Fields() edit.Fields { return edit.Fields{"name": p.Name} }

// NewPasskey returns a passkey that is named after the device that made it.
func NewPasskey(c Credential, userAgent string) *Passkey {
	return &Passkey{Name: deviceLabel(userAgent), Credential: c}
}

// AddPasskey gives the viewer's account a passkey. The caller has checked it, and their proof.
func (s *Service) AddPasskey(ctx context.Context, viewer Viewer, p Passkey) (err error) {
	defer fault.Wrap(&err, "add a passkey")
	return insertPasskey(ctx, s.db, viewer.ID, p, s.now())
}

// RenamePasskey names one of the viewer's passkeys.
func (s *Service) RenamePasskey(ctx context.Context, viewer Viewer, id int64, name string, version edit.Version) (err error) {
	defer fault.Wrap(&err, "rename a passkey")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		saved, err := holdPasskey(ctx, tx, viewer.ID, id)
		if err := cmp.Or(err, text.Line("name", &name, MaxPasskeyName), text.Required("name", &name)); err != nil {
			return err
		}
		form := edit.Form{Version: version, Account: viewer.ID, SentAt: s.now()}
		if changes, err := edit.Changes(ctx, tx, form, saved.Fields(), "name", name); !changes {
			return err
		}
		return updatePasskeyName(ctx, tx, id, name)
	})
}

// UsePasskey returns the id of the account that a passkey opens, once check has passed its signature and returned its new count.
func (s *Service) UsePasskey(ctx context.Context, credentialID []byte, check func(Credential) (uint32, error)) (id int64, err error) {
	defer fault.Wrap(&err, "use a passkey")
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		found, err := holdCredential(ctx, tx, credentialID)
		if err != nil {
			return err
		}
		count, err := check(found.Credential)
		if err := cmp.Or(err, found.Status.refusal("")); err != nil {
			return err
		}
		id = found.Account
		return updatePasskeyUse(ctx, tx, credentialID, count, s.now())
	})
	if fault.Is(err, fault.NotFound) {
		return 0, fault.Field("", "passkey.unknown")
	}
	return id, err
}
