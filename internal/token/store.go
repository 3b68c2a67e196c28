package token

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

const columns = `id, name, scope, created_at, used_at`

func selectTokens(ctx context.Context, db postgres.DB, owner int64) ([]Token, error) {
	return postgres.Rows[Token](ctx, db, `SELECT `+columns+` FROM tokens WHERE account_id = $1 ORDER BY id DESC`, owner)
}

func selectByHash(ctx context.Context, db postgres.DB, hash []byte) (Token, error) {
	return postgres.Row[Token](ctx, db, `SELECT `+columns+` FROM tokens WHERE secret_hash = $1`, hash)
}

func insertToken(ctx context.Context, db postgres.DB, owner int64, d Draft, hash []byte, now time.Time) error {
	return postgres.Exec(ctx, db, `INSERT INTO tokens (account_id, secret_hash, name, scope, created_at) VALUES ($1, $2, $3, $4, $5)`,
		owner, hash, d.Name, d.Scope, now)
}

// useToken writes at most once a minute, so that a busy program's reads stay reads.
func useToken(ctx context.Context, db postgres.DB, hash []byte, now time.Time) (Grant, error) {
	return postgres.Row[Grant](ctx, db, `
		WITH found AS (SELECT t.* FROM tokens t JOIN accounts a ON a.id = t.account_id WHERE t.secret_hash = $1 AND a.status = 'active'),
		noted AS (
			UPDATE tokens SET used_at = $2
			WHERE id = (SELECT id FROM found) AND (used_at IS NULL OR used_at <= $2::timestamptz - interval '1 minute'))
		SELECT account_id, scope FROM found`, hash, now)
}

func deleteToken(ctx context.Context, db postgres.DB, owner, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM tokens WHERE account_id = $1 AND id = $2`, owner, id)
}

func deleteAll(ctx context.Context, tx *postgres.Tx, owner int64) error {
	return postgres.Exec(ctx, tx, `DELETE FROM tokens WHERE account_id = $1`, owner)
}
