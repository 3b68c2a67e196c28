package calendar

import (
	"context"
	"time"

	"pastime/internal/platform/postgres"
)

func selectSecret(ctx context.Context, db postgres.DB, owner int64) (string, error) {
	return postgres.Value[string](ctx, db, `SELECT secret FROM calendar_feeds WHERE account_id = $1`, owner)
}

func insertSecret(ctx context.Context, db postgres.DB, owner int64, secret string, now time.Time) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `INSERT INTO calendar_feeds VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, owner, secret, now))
}

func updateSecret(ctx context.Context, db postgres.DB, owner int64, secret string, now time.Time) error {
	return postgres.ExecOne(ctx, db, `UPDATE calendar_feeds SET secret = $2, created_at = $3 WHERE account_id = $1`, owner, secret, now)
}

func deleteSecret(ctx context.Context, db postgres.DB, owner int64) error {
	return postgres.Exec(ctx, db, `DELETE FROM calendar_feeds WHERE account_id = $1`, owner)
}

func selectOwner(ctx context.Context, db postgres.DB, secret string) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		SELECT a.id FROM calendar_feeds f JOIN accounts a ON a.id = f.account_id WHERE f.secret = $1 AND a.status = 'active'`, secret)
}

func selectRecorded(ctx context.Context, db postgres.DB, owner int64) ([]Recorded, error) {
	return postgres.Rows[Recorded](ctx, db, `
		SELECT r.id, h.id, h.name, h.unit, r.day, r.minutes, r.amount
		FROM (SELECT id, hobby_id, day, minutes, amount FROM visible_records($1) WHERE account_id = $1 ORDER BY day DESC, id DESC LIMIT $2) r
		JOIN hobbies h ON h.id = r.hobby_id ORDER BY r.day, r.id`, owner, MaxRecords)
}

func selectChallenges(ctx context.Context, db postgres.DB, owner int64) ([]Challenge, error) {
	return postgres.Rows[Challenge](ctx, db, `
		SELECT ch.id, c.name, ch.name, ch.first_day, ch.last_day FROM challenges ch JOIN visible_clubs($1) c ON c.id = ch.club_id
		WHERE ch.club_id = ANY((SELECT clubs_of($1))::bigint[])
			AND NOT EXISTS (SELECT FROM challenge_parts WHERE challenge_id = ch.id AND account_id = $1 AND sits_out)
		ORDER BY ch.first_day, ch.id`, owner)
}
