package account

import (
	"context"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

const (
	credentialColumns = `p.host, p.credential_id, p.user_handle, p.public_key, p.sign_count, p.backup_eligible`
	ownPasskeys       = `SELECT id, name, ` + credentialColumns + `, created_at, used_at FROM passkeys p WHERE account_id = $1`
)

func selectWays(ctx context.Context, db postgres.DB, who session.Identity, provedSince time.Time) (w Ways, err error) {
	err = db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM accounts WHERE id = $1 AND password_hash <> ''),
			EXISTS (SELECT FROM devices WHERE account_id = $1 AND id = $2 AND proved_at > $3)`,
		who.Account, who.Device, provedSince).Scan(&w.Password, &w.Proved)
	if err != nil {
		return w, err
	}
	if w.Passkeys, err = postgres.Rows[Passkey](ctx, db, ownPasskeys+` ORDER BY id`, who.Account); err != nil {
		return w, err
	}
	w.Logins, err = postgres.Rows[Login](ctx, db, `SELECT id, issuer, subject, name FROM logins WHERE account_id = $1 ORDER BY id`, who.Account)
	return w, err
}

func updateProof(ctx context.Context, db postgres.DB, who session.Identity, now time.Time) error {
	return postgres.ExecOne(ctx, db, `UPDATE devices SET proved_at = $3 WHERE account_id = $1 AND id = $2`, who.Account, who.Device, now)
}

func holdAccount(ctx context.Context, tx *postgres.Tx, id int64) error {
	return postgres.ExecOne(ctx, tx, `SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// owner is the account that a way in belongs to.
type owner struct {
	Account int64
	Status  Status
}

type ownedCredential struct {
	Account int64
	Status  Status
	Credential
}

func insertPasskey(ctx context.Context, db postgres.DB, account int64, p Passkey, now time.Time) error {
	err := postgres.ExecOne(ctx, db, `
		INSERT INTO passkeys (account_id, name, host, credential_id, user_handle, public_key, sign_count, backup_eligible, created_at)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9 WHERE (SELECT count(*) FROM passkeys WHERE account_id = $1) < $10`,
		account, p.Name, p.Host, p.CredentialID, p.UserHandle, p.PublicKey, p.SignCount, p.BackupEligible, now, MaxPasskeys)
	switch {
	case postgres.Violates(err, "passkey_is_unique"):
		return fault.Field("", "passkey.known")
	case fault.Is(err, fault.NotFound):
		return fault.Limit("", "passkey.too_many", MaxPasskeys)
	}
	return err
}

func holdPasskey(ctx context.Context, tx *postgres.Tx, account, id int64) (Passkey, error) {
	return postgres.Row[Passkey](ctx, tx, ownPasskeys+` AND id = $2 FOR NO KEY UPDATE`, account, id)
}

func holdCredential(ctx context.Context, tx *postgres.Tx, credentialID []byte) (ownedCredential, error) {
	return postgres.Row[ownedCredential](ctx, tx, `
		SELECT a.id, a.status, `+credentialColumns+` FROM passkeys p JOIN accounts a ON a.id = p.account_id
		WHERE p.credential_id = $1 FOR NO KEY UPDATE OF p`, credentialID)
}

func updatePasskeyName(ctx context.Context, db postgres.DB, id int64, name string) error {
	return postgres.Exec(ctx, db, `UPDATE passkeys SET name = $2 WHERE id = $1`, id, name)
}

func updatePasskeyUse(ctx context.Context, db postgres.DB, credentialID []byte, count uint32, now time.Time) error {
	return postgres.Exec(ctx, db, `UPDATE passkeys SET sign_count = $2, used_at = $3 WHERE credential_id = $1`, credentialID, count, now)
}

func deletePasskey(ctx context.Context, db postgres.DB, account, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM passkeys WHERE account_id = $1 AND id = $2`, account, id)
}

func insertLogin(ctx context.Context, db postgres.DB, account int64, l Login, now time.Time) error {
	err := postgres.Exec(ctx, db, `INSERT INTO logins (account_id, issuer, subject, name, created_at) VALUES ($1, $2, $3, $4, $5)`,
		account, l.Issuer, l.Subject, l.Name, now)
	switch {
	case postgres.Violates(err, "login_is_unique"):
		return fault.Field("", "provider.taken")
	case postgres.Violates(err, "one_login_a_provider"):
		return fault.Field("", "provider.second")
	}
	return postgres.NotFound(err)
}

func selectLoginOwner(ctx context.Context, db postgres.DB, l Login) (owner, error) {
	return postgres.Row[owner](ctx, db, `
		SELECT a.id, a.status FROM logins l JOIN accounts a ON a.id = l.account_id WHERE l.issuer = $1 AND l.subject = $2`, l.Issuer, l.Subject)
}

func deleteLogin(ctx context.Context, db postgres.DB, account, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM logins WHERE account_id = $1 AND id = $2`, account, id)
}

// deleteWays frees an account's passkeys and logins for another.
func deleteWays(ctx context.Context, db postgres.DB, account int64) error {
	return postgres.Exec(ctx, db, `WITH gone AS (DELETE FROM passkeys WHERE account_id = $1) DELETE FROM logins WHERE account_id = $1`, account)
}
