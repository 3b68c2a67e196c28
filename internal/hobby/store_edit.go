package hobby

import (
	"context"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

func updateHobby(ctx context.Context, db postgres.DB, id int64, s settings) error {
	return postgres.Exec(ctx, db, `
		UPDATE hobbies SET name = $2, name_key = $3, category = $4, colour = $5, purpose = $6, minutes = $7, goal_days = $8, audience = $9,
			unit = $10, weekly_amount = $11, character = $12, level = $13
		WHERE id = $1`,
		id, s.name, text.Key(s.name), s.category, s.colour, s.purpose, s.minutes, s.goalDays, s.audience, s.unit, s.weeklyAmount, s.character, s.level)
}

func upsertTarget(ctx context.Context, db postgres.DB, id int64, t Target) error {
	return postgres.Exec(ctx, db, `
		INSERT INTO targets (hobby_id, since, per_week, weekdays, per_month) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (hobby_id, since) DO UPDATE SET per_week = $3, weekdays = $4, per_month = $5`, id, t.Since, t.PerWeek, t.Weekdays, t.PerMonth)
}

func deleteTarget(ctx context.Context, db postgres.DB, id int64, since day.Date) error {
	return postgres.Exec(ctx, db, `DELETE FROM targets WHERE hobby_id = $1 AND since = $2`, id, since)
}

func updateOrder(ctx context.Context, db postgres.DB, ids []int64) error {
	return postgres.Exec(ctx, db, `UPDATE hobbies SET position = array_position($1, id) WHERE id = ANY($1)`, ids)
}

func updateArchived(ctx context.Context, db postgres.DB, id int64, archived bool) error {
	return postgres.Exec(ctx, db, `
		UPDATE hobbies h SET archived = $2, position = (SELECT max(position) + 1 FROM hobbies WHERE account_id = h.account_id)
		WHERE id = $1`, id, archived)
}

func deleteHobby(ctx context.Context, db postgres.DB, owner, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM hobbies WHERE account_id = $1 AND id = $2`, owner, id)
}

func replacePauses(ctx context.Context, db postgres.DB, id int64, pauses []day.Range) error {
	firsts, lasts := make([]day.Date, len(pauses)), make([]day.Date, len(pauses))
	for i, pause := range pauses {
		firsts[i], lasts[i] = pause.First, pause.Last
	}
	if err := postgres.Exec(ctx, db, `DELETE FROM pauses WHERE hobby_id = $1`, id); err != nil {
		return err
	}
	return postgres.Exec(ctx, db,
		`INSERT INTO pauses (hobby_id, first_day, last_day) SELECT $1, * FROM unnest($2::date[], $3::date[])`, id, firsts, lasts)
}

func hasActivity(ctx context.Context, db postgres.DB, hobby int64, name string) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM activities WHERE hobby_id = $1 AND name = $2)`, hobby, name)
}

func deleteActivity(ctx context.Context, db postgres.DB, hobby, id int64) error {
	return postgres.Exec(ctx, db, `DELETE FROM activities WHERE hobby_id = $1 AND id = $2`, hobby, id)
}
