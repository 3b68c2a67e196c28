package storage

import (
	"context"

	"pastime/internal/platform/postgres"
)

// selectUsage leaves out an import that is running, as what it adds is counted instead.
func selectUsage(ctx context.Context, db postgres.DB, accountID int64) (Usage, error) {
	return postgres.Row[Usage](ctx, db, `
		SELECT (SELECT coalesce(sum(bytes), 0) FROM pictures p
				WHERE account_id = a.id AND (name = a.avatar OR (SELECT true FROM photos WHERE name = p.name))),
			(SELECT coalesce(sum(octet_length(note)), 0) FROM records WHERE account_id = a.id),
			waiting.size, waiting.id
		FROM accounts a, LATERAL (
			SELECT coalesce(sum(size), 0) AS size, coalesce(max(id), 0) AS id FROM imports WHERE account_id = a.id AND state = 'waiting') waiting
		WHERE a.id = $1`, accountID)
}

func selectWritten(ctx context.Context, db postgres.DB, accountID int64) (int64, error) {
	return postgres.Value[int64](ctx, db, `SELECT coalesce(sum(bytes), 0) FROM pictures WHERE account_id = $1`, accountID)
}
