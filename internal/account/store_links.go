package account

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// A family may share an address, but one request mails no more links than this.
const maxResetMails = 5

func selectReachable(ctx context.Context, db postgres.DB, usernameKey, email string) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT id FROM accounts WHERE status = 'active' AND email <> '' AND (username_key = $1 OR lower(email) = lower($2))
		ORDER BY id LIMIT $3`, usernameKey, email, maxResetMails)
}

func insertReset(ctx context.Context, db postgres.DB, tokenHash []byte, account int64, now time.Time) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		WITH expired AS (DELETE FROM password_resets WHERE expires_at <= $3)
		INSERT INTO password_resets (token_hash, account_id, expires_at) VALUES ($1, $2, $4)`,
		tokenHash, account, now, now.Add(ResetLifetime)))
}

func selectConnected(ctx context.Context, db postgres.DB, id int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `
		SELECT EXISTS (SELECT FROM tokens WHERE account_id = $1) OR EXISTS (SELECT FROM calendar_feeds WHERE account_id = $1)
			OR EXISTS (SELECT FROM webhooks WHERE account_id = $1 AND enabled)`, id)
}

func selectResetAccount(ctx context.Context, db postgres.DB, tokenHash []byte, now time.Time) (Author, error) {
	return postgres.Row[Author](ctx, db, `
		SELECT a.id, a.username, a.name, a.avatar FROM password_resets r JOIN accounts a ON a.id = r.account_id
		WHERE r.token_hash = $1 AND r.expires_at > $2 AND a.status = 'active'`, tokenHash, now)
}

func deleteReset(ctx context.Context, db postgres.DB, tokenHash []byte) (int64, error) {
	return postgres.Value[int64](ctx, db, `DELETE FROM password_resets WHERE token_hash = $1 RETURNING account_id`, tokenHash)
}

// updatePassword also ends the account's reset links.
func updatePassword(ctx context.Context, db postgres.DB, id int64, hash string) error {
	return postgres.ExecOne(ctx, db, `
		WITH ended AS (DELETE FROM password_resets WHERE account_id = $1)
		UPDATE accounts SET password_hash = $2 WHERE id = $1`, id, hash)
}

func insertInvitation(ctx context.Context, db postgres.DB, tokenHash []byte, now time.Time) error {
	return postgres.Exec(ctx, db, `
		WITH expired AS (DELETE FROM invitations WHERE expires_at <= $2)
		INSERT INTO invitations (token_hash, expires_at) VALUES ($1, $3)`, tokenHash, now, now.Add(InvitationLifetime))
}

// requireInvitation also takes the link of a club that may bring people in.
func requireInvitation(ctx context.Context, db postgres.DB, token string, now time.Time) error {
	return postgres.ExecOne(ctx, db, `
		SELECT FROM invitations WHERE token_hash = $1 AND expires_at > $2
		UNION ALL SELECT FROM live_invitations($2) i JOIN clubs c ON c.id = i.club_id WHERE c.brings_people AND i.token = $3`,
		tokenHash(token), now, text.Mend(token))
}

func deleteInvitation(ctx context.Context, db postgres.DB, tokenHash []byte) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM invitations WHERE token_hash = $1`, tokenHash)
}
