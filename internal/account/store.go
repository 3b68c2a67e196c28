package account

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

func insertAccount(ctx context.Context, db postgres.DB, form SignUp, passwordHash string, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		INSERT INTO accounts (username, username_key, name, new_email, password_hash, timezone, language, admin, created_at)
		VALUES ($1, $2, $1, $3, $4, $5, $6, NOT EXISTS (SELECT FROM accounts WHERE status <> 'deleting'), $7)
		RETURNING id`,
		form.Username, UsernameKey(form.Username), form.Email, passwordHash, form.Timezone, form.Language, now)
}

type credentials struct {
	ID           int64
	PasswordHash string
	Status       Status
}

func selectCredentials(ctx context.Context, db postgres.DB, usernameKey string) (credentials, error) {
	return postgres.Row[credentials](ctx, db,
		`SELECT id, password_hash, status FROM accounts WHERE username_key = $1`, usernameKey)
}

func selectPasswordHash(ctx context.Context, db postgres.DB, id int64) (string, error) {
	return postgres.Value[string](ctx, db, `SELECT password_hash FROM accounts WHERE id = $1 AND status = 'active'`, id)
}

func (s *Service) selectViewer(ctx context.Context, id int64) (Viewer, error) {
	return postgres.Row[Viewer](ctx, s.db.Batched(), `
		SELECT id, username, name, timezone, day_start, week_start, language, theme, admin, EXISTS (SELECT FROM club_members WHERE account_id = $1)
		FROM accounts WHERE id = $1 AND status = 'active'`, id)
}

func (s *Service) selectAuthors(ctx context.Context, ids []int64) (map[int64]Author, error) {
	rows, err := postgres.Rows[Author](ctx, s.db.Batched(), `SELECT id, username, name, avatar FROM accounts WHERE id = ANY($1)`, ids)
	authors := make(map[int64]Author, len(rows))
	for _, author := range rows {
		authors[author.ID] = author
	}
	return authors, err
}

// insertDevice also clears away the account's devices whose refresh tokens have expired.
func insertDevice(ctx context.Context, db postgres.DB, account int64, label string, lifetime time.Duration, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		WITH expired AS (DELETE FROM devices WHERE account_id = $1 AND refreshed_at + lifetime <= $3)
		INSERT INTO devices (account_id, label, created_at, refreshed_at, lifetime) VALUES ($1, $2, $3, $3, $4)
		RETURNING id`,
		account, label, now, lifetime)
}

func touchDevice(ctx context.Context, db postgres.DB, who session.Identity, now time.Time) error {
	return postgres.ExecOne(ctx, db, `
		UPDATE devices d SET refreshed_at = $3 FROM accounts a
		WHERE d.id = $1 AND d.account_id = $2 AND a.id = d.account_id AND a.status = 'active'`,
		who.Device, who.Account, now)
}

func deleteDevice(ctx context.Context, db postgres.DB, who session.Identity) error {
	return postgres.Exec(ctx, db, `DELETE FROM devices WHERE id = $1 AND account_id = $2`, who.Device, who.Account)
}

// deleteDevices returns the ids of all the account's devices but one.
func deleteDevices(ctx context.Context, db postgres.DB, account, keep int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `DELETE FROM devices WHERE account_id = $1 AND id <> $2 RETURNING id`, account, keep)
}

func selectDevices(ctx context.Context, db postgres.DB, account int64, now time.Time) ([]Device, error) {
	return postgres.Rows[Device](ctx, db, `
		SELECT id, label, created_at, refreshed_at, lifetime FROM devices WHERE account_id = $1 AND refreshed_at + lifetime > $2
		ORDER BY refreshed_at DESC, id DESC`, account, now)
}

func requireDevice(ctx context.Context, db postgres.DB, who session.Identity) error {
	return postgres.ExecOne(ctx, db, `SELECT FROM devices WHERE id = $1 AND account_id = $2`, who.Device, who.Account)
}
