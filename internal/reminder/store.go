package reminder

import (
	"context"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

const ownSettings = `
	SELECT h.id, h.name, CASE WHEN r.hour IS NOT NULL THEN json_build_object('Hour', r.hour, 'Minute', r.minute) END,
		$2 AND a.email <> '' AND NOT EXISTS (SELECT FROM notification_mutes WHERE account_id = a.id AND kind = 'reminder_mail')
	FROM visible_hobbies($1) h JOIN accounts a ON a.id = h.account_id LEFT JOIN reminders r ON r.hobby_id = h.id
	WHERE h.account_id = $1`

func selectSetting(ctx context.Context, db postgres.DB, owner, hobby int64, canMail bool) (Setting, error) {
	return postgres.Row[Setting](ctx, db, ownSettings+` AND h.id = $3`, owner, canMail, hobby)
}

func selectSettings(ctx context.Context, db postgres.DB, owner int64, canMail bool) ([]Setting, error) {
	return postgres.Rows[Setting](ctx, db, ownSettings+` AND NOT h.archived ORDER BY h.position, h.id`, owner, canMail)
}

// upsertReminder leaves an unchanged time alone. After a change, the inbox still takes only one reminder a day.
func upsertReminder(ctx context.Context, db postgres.DB, hobby int64, at day.Time, dealtWith day.Date) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		INSERT INTO reminders AS r (hobby_id, hour, minute, last_day) VALUES ($1, $2, $3, $4)
		ON CONFLICT (hobby_id) DO UPDATE SET hour = $2, minute = $3, last_day = $4 WHERE (r.hour, r.minute) <> ($2, $3)`,
		hobby, at.Hour, at.Minute, dealtWith))
}

func deleteReminder(ctx context.Context, db postgres.DB, hobby int64) error {
	return postgres.Exec(ctx, db, `DELETE FROM reminders WHERE hobby_id = $1`, hobby)
}

type activeRow struct {
	HobbyID, AccountID int64
	day.Time
	LastDay  day.Date
	Timezone string
	DayStart int
}

func selectActive(ctx context.Context, db postgres.DB, after int64, limit int) ([]activeRow, error) {
	return postgres.Rows[activeRow](ctx, db, `
		SELECT r.hobby_id, a.id, r.hour, r.minute, r.last_day, a.timezone, a.day_start
		FROM reminders r JOIN hobbies h ON h.id = r.hobby_id JOIN accounts a ON a.id = h.account_id
		WHERE r.hobby_id > $1 AND NOT h.archived AND a.status = 'active' ORDER BY r.hobby_id LIMIT $2`, after, limit)
}

// claimDay reports whether this caller is the first to deal with a day.
func claimDay(ctx context.Context, db postgres.DB, hobby int64, d day.Date) (bool, error) {
	tag, err := db.Exec(ctx, `UPDATE reminders SET last_day = $2 WHERE hobby_id = $1 AND last_day < $2`, hobby, d)
	return tag.RowsAffected() > 0, err
}
