package account

import (
	"context"

	"pastime/internal/platform/postgres"
)

func selectSettings(ctx context.Context, db postgres.DB, id int64, lock string) (Settings, error) {
	return postgres.Row[Settings](ctx, db, `SELECT name, bio, timezone, day_start, week_start, language, theme, suggested FROM accounts WHERE id = $1 `+lock, id)
}

func updateSettings(ctx context.Context, db postgres.DB, id int64, c Settings) error {
	return postgres.ExecOne(ctx, db, `
		UPDATE accounts SET name = coalesce($2, name), bio = coalesce($3, bio), timezone = coalesce($4, timezone),
			day_start = coalesce($5, day_start), week_start = coalesce($6, week_start),
			language = coalesce($7, language), theme = coalesce($8, theme), suggested = coalesce($9, suggested)
		WHERE id = $1`, id, c.Name, c.Bio, c.Timezone, c.DayStart, c.WeekStart, c.Language, c.Theme, c.Suggested)
}

func updateAvatar(ctx context.Context, db postgres.DB, id int64, name string) error {
	return postgres.ExecOne(ctx, db, `UPDATE accounts SET avatar = $2 WHERE id = $1`, id, name)
}

func selectProfile(ctx context.Context, db postgres.DB, viewer int64, usernameKey string) (Profile, error) {
	return postgres.Row[Profile](ctx, db, `
		SELECT id, username, name, avatar, bio, created_at FROM accounts JOIN visible_accounts($1) USING (id)
		WHERE username_key = $2`, viewer, usernameKey)
}

func selectIsAdmin(ctx context.Context, db postgres.DB, id int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM accounts WHERE id = $1 AND admin AND status = 'active')`, id)
}

func updateAdmin(ctx context.Context, db postgres.DB, id int64, admin bool) error {
	return postgres.ExecOne(ctx, db, `UPDATE accounts SET admin = $2 WHERE id = $1`, id, admin)
}

type adminStanding struct {
	Last   bool // the account is the only active admin
	Others bool // the site has other accounts
}

func selectAdminStanding(ctx context.Context, db postgres.DB, id int64) (adminStanding, error) {
	return postgres.Row[adminStanding](ctx, db, `
		SELECT admin AND status = 'active' AND NOT EXISTS (SELECT FROM accounts WHERE id <> $1 AND admin AND status = 'active'),
			EXISTS (SELECT FROM accounts WHERE id <> $1 AND status <> 'deleting')
		FROM accounts WHERE id = $1`, id)
}

func updateStatus(ctx context.Context, db postgres.DB, id int64, status Status) error {
	return postgres.ExecOne(ctx, db, `UPDATE accounts SET status = $2 WHERE id = $1 AND status <> 'deleting'`, id, status)
}

func deleteAccount(ctx context.Context, db postgres.DB, id int64) error {
	return postgres.Exec(ctx, db, `DELETE FROM accounts WHERE id = $1 AND status = 'deleting'`, id)
}
