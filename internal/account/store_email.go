package account

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

func selectEmail(ctx context.Context, db postgres.DB, id int64, lock string) (Email, error) {
	return postgres.Row[Email](ctx, db, `SELECT email, new_email, unsubscribe_token::text FROM accounts WHERE id = $1 `+lock, id)
}

func selectByUnsubscribeToken(ctx context.Context, db postgres.DB, token string) (int64, error) {
	var uuid pgtype.UUID
	if uuid.Scan(token) != nil {
		return 0, fault.ErrNotFound
	}
	return postgres.Value[int64](ctx, db, `SELECT id FROM accounts WHERE unsubscribe_token = $1`, uuid)
}

// updateNewEmail reports whether the address waits to be confirmed. Removing the address ends its reset links.
func updateNewEmail(ctx context.Context, db postgres.DB, id int64, email string) (bool, error) {
	return postgres.Value[bool](ctx, db, `
		WITH ended AS (DELETE FROM password_resets WHERE account_id = $1 AND $2 = '')
		UPDATE accounts SET email = CASE WHEN $2 <> '' THEN email ELSE '' END, new_email = CASE WHEN $2 <> email THEN $2 ELSE '' END
		WHERE id = $1 RETURNING new_email <> ''`, id, email)
}

func insertConfirmation(ctx context.Context, db postgres.DB, tokenHash []byte, account int64, email string, now time.Time) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		WITH expired AS (DELETE FROM email_confirmations WHERE expires_at <= $4)
		INSERT INTO email_confirmations (token_hash, account_id, email, expires_at) VALUES ($1, $2, $3, $5)`,
		tokenHash, account, email, now, now.Add(ConfirmationLifetime)))
}

// confirmEmail also succeeds, changing nothing, for the link of the address that is in use.
func confirmEmail(ctx context.Context, db postgres.DB, account int64, tokenHash []byte, now time.Time) error {
	return postgres.ExecOne(ctx, db, `
		WITH link AS (
			SELECT c.email FROM email_confirmations c JOIN accounts a ON a.id = c.account_id
			WHERE c.token_hash = $2 AND a.id = $1 AND c.expires_at > $3 AND c.email IN (a.email, a.new_email)),
		changed AS (
			UPDATE accounts SET email = new_email, new_email = '', unsubscribe_token = DEFAULT
			WHERE id = $1 AND new_email IN (TABLE link) RETURNING id),
		ended AS (DELETE FROM password_resets WHERE account_id IN (TABLE changed))
		TABLE link`, account, tokenHash, now)
}
