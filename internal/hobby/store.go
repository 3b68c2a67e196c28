package hobby

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Columns is SQL for the hobby h, which Scan reads. Its lists come as flat runs of numbers,
// which cost both sides far less than JSON.
const Columns = `
	h.id, h.account_id, h.name, h.category, h.colour, h.purpose, h.minutes, h.goal_days, h.audience, h.archived, h.unit, h.weekly_amount,
	h.character, h.level, coalesce(array_to_string(h.clubs, ','), ''),
	ARRAY(SELECT ARRAY[since - date 'epoch', per_week, weekdays, per_month] FROM targets WHERE hobby_id = h.id ORDER BY since),
	ARRAY(SELECT ARRAY[first_day - date 'epoch', last_day - date 'epoch'] FROM pauses WHERE hobby_id = h.id ORDER BY first_day),
	ARRAY(SELECT ARRAY[until, days] FROM past_goals WHERE hobby_id = h.id ORDER BY until),
	ARRAY(SELECT ARRAY[changed_on - date 'epoch', weekday] FROM past_week_starts WHERE account_id = h.account_id ORDER BY changed_on),
	ARRAY(SELECT day - date 'epoch' FROM crossed_days WHERE account_id = h.account_id AND excused ORDER BY day)`

const ofAccount = `SELECT ` + Columns + ` FROM visible_hobbies($1) h WHERE h.account_id = $2 ORDER BY h.position, h.id`

func scanHobby(row pgx.CollectableRow) (Hobby, error) { return Scan(row) }

// Scan reads a row that starts with Columns. Its further columns go to rest.
func Scan(row pgx.CollectableRow, rest ...any) (h Hobby, err error) {
	var targets, pauses, goals, weekChanges, excused []int32
	err = row.Scan(append([]any{
		&h.ID, &h.AccountID, &h.Name, &h.Category, &h.Colour, &h.Purpose, &h.Minutes, &h.GoalDays, &h.Audience, &h.Archived, &h.Unit, &h.WeeklyAmount,
		&h.Picked, &h.Level, &h.Clubs, &targets, &pauses, &goals, &weekChanges, &excused,
	}, rest...)...)
	for t := range slices.Chunk(targets, 4) {
		h.Targets = append(h.Targets, Target{day.Date(t[0]), Rhythm{PerWeek: int(t[1]), Weekdays: Weekdays(t[2]), PerMonth: int(t[3])}})
	}
	for pair := range slices.Chunk(pauses, 2) {
		h.Pauses = append(h.Pauses, day.Range{First: day.Date(pair[0]), Last: day.Date(pair[1])})
	}
	for pair := range slices.Chunk(goals, 2) {
		h.PastGoals = append(h.PastGoals, PastGoal{Until: int(pair[0]), Days: int(pair[1])})
	}
	for pair := range slices.Chunk(weekChanges, 2) {
		h.WeekChanges = append(h.WeekChanges, day.WeekChange{On: day.Date(pair[0]), From: time.Weekday(pair[1])})
	}
	for _, d := range excused {
		h.Excused = append(h.Excused, day.Date(d))
	}
	return h, err
}

func selectOne(ctx context.Context, db postgres.DB, from string, viewer, id int64) (Hobby, error) {
	rows, _ := db.Query(ctx, `SELECT `+Columns+from, viewer, id)
	h, err := pgx.CollectOneRow(rows, scanHobby)
	return h, postgres.NotFound(err)
}

func selectOwn(ctx context.Context, db postgres.DB, owner, id int64, lock string) (Hobby, error) {
	return selectOne(ctx, db, `
		FROM hobbies h WHERE h.id = $2 AND h.account_id = (SELECT id FROM visible_accounts($1) WHERE id = $1) `+lock, owner, id)
}

func requireActive(ctx context.Context, db postgres.DB, owner int64) error {
	return postgres.ExecOne(ctx, db, `SELECT FROM visible_accounts($1) WHERE id = $1`, owner)
}

func selectVisible(ctx context.Context, db postgres.DB, viewer, id int64) (Hobby, error) {
	return selectOne(ctx, db, ` FROM visible_hobbies($1) h WHERE h.id = $2`, viewer, id)
}

func selectAll(ctx context.Context, db postgres.DB, viewer, owner int64) ([]Hobby, error) {
	return postgres.Collect(ctx, db, scanHobby, ofAccount, viewer, owner)
}

func selectAllOwn(ctx context.Context, tx *postgres.Tx, owner int64) ([]Hobby, error) {
	rows, _ := tx.Query(ctx, ofAccount, owner, owner)
	return pgx.CollectRows(rows, scanHobby)
}

func insertHobby(ctx context.Context, db postgres.DB, owner int64, s settings, today day.Date, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		WITH hobby AS (
			INSERT INTO hobbies (account_id, name, name_key, category, colour, purpose, minutes, goal_days, audience, created_at, unit, weekly_amount,
				character, level, position)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $17, $18,
				(SELECT coalesce(max(position), 0) + 1 FROM hobbies WHERE account_id = $1))
			RETURNING id)
		INSERT INTO targets (hobby_id, since, per_week, weekdays, per_month) SELECT id, $13, $14, $15, $16 FROM hobby
		RETURNING hobby_id`,
		owner, s.name, text.Key(s.name), s.category, s.colour, s.purpose, s.minutes, s.goalDays, s.audience, now,
		s.unit, s.weeklyAmount, today, s.rhythm.PerWeek, s.rhythm.Weekdays, s.rhythm.PerMonth, s.character, s.level)
}

func selectActivities(ctx context.Context, db postgres.DB, owner, hobby int64) ([]Activity, error) {
	return postgres.Rows[Activity](ctx, db, `
		SELECT a.id, a.name, coalesce(done.times, 0) AS times
		FROM activities a
		JOIN hobbies h ON h.id = a.hobby_id AND h.account_id = $1
		LEFT JOIN (SELECT activity, count(*) AS times FROM records WHERE hobby_id = $2 GROUP BY activity) done
			ON done.activity = a.name
		WHERE a.hobby_id = $2
		ORDER BY times DESC, a.id DESC`, owner, hobby)
}

func insertActivity(ctx context.Context, db postgres.DB, hobby int64, name string) error {
	return postgres.Exec(ctx, db, `
		INSERT INTO activities (hobby_id, name)
		SELECT $1, $2 WHERE (SELECT count(*) FROM activities WHERE hobby_id = $1) < $3
		ON CONFLICT DO NOTHING`, hobby, name, MaxActivities)
}
