package coach

import (
	"context"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

func selectEntries(ctx context.Context, db postgres.DB, hobbyID int64, days day.Range, most int) ([]entry, error) {
	return postgres.Rows[entry](ctx, db, `
		SELECT id, day, activity, note, CASE WHEN sticker_assumed THEN '' ELSE sticker END, minutes, amount, audience FROM records
		WHERE hobby_id = $1 AND day BETWEEN $2 AND $3 ORDER BY day DESC LIMIT $4`,
		hobbyID, days.First, days.Last, most)
}

// selectHistory dates a kept or declined line yesterday, so that it stays among those that a model is told of, after today's.
func selectHistory(ctx context.Context, db postgres.DB, hobbyID int64, today day.Date) (history, error) {
	return postgres.Rows[pastLine](ctx, db, `
		SELECT line, max(day) AS last, bool_or(declined) FROM (
			SELECT activity, day, false FROM records WHERE hobby_id = $1 AND activity <> ''
			UNION ALL SELECT activity, day, false FROM coach_ideas WHERE hobby_id = $1
			UNION ALL SELECT name, $2::date - 1, false FROM activities WHERE hobby_id = $1
			UNION ALL SELECT activity, $2::date - 1, true FROM declined_ideas WHERE hobby_id = $1
		) lines (line, day, declined)
		GROUP BY line ORDER BY last DESC, line`, hobbyID, today)
}

const ideaColumns = `i.id, i.activity, i.why, i.minutes, i.built_in,
	EXISTS (SELECT FROM activities a WHERE a.hobby_id = i.hobby_id AND a.name = i.activity)`

func insertIdea(ctx context.Context, db postgres.DB, hobbyID int64, d day.Date, idea Idea) (Idea, error) {
	return postgres.Row[Idea](ctx, db, `
		INSERT INTO coach_ideas AS i (hobby_id, day, activity, why, minutes, built_in) VALUES ($1, $2, $3, $4, $5, $6)
		RETURNING `+ideaColumns,
		hobbyID, d, idea.Activity, idea.Why, idea.Minutes, idea.BuiltIn)
}

// selectIdeas puts the latest request first, and keeps each request's own order.
func selectIdeas(ctx context.Context, db postgres.DB, hobbyID int64, d day.Date) ([]Idea, error) {
	return postgres.Rows[Idea](ctx, db, `
		SELECT `+ideaColumns+` FROM (
			SELECT *, (row_number() OVER (ORDER BY id) - 1) / $3 AS request FROM coach_ideas WHERE hobby_id = $1 AND day = $2) i
		WHERE NOT EXISTS (SELECT FROM declined_ideas WHERE hobby_id = $1 AND activity = i.activity)
		ORDER BY request DESC, id`, hobbyID, d, IdeasPerRequest)
}

func selectIdea(ctx context.Context, db postgres.DB, hobbyID, id int64) (Idea, error) {
	return postgres.Row[Idea](ctx, db, `SELECT `+ideaColumns+` FROM coach_ideas i WHERE hobby_id = $1 AND id = $2`, hobbyID, id)
}

func selectLevel(ctx context.Context, db postgres.DB, hobbyID int64) (hobby.Level, error) {
	return postgres.Value[hobby.Level](ctx, db, `SELECT level FROM hobbies WHERE id = $1`, hobbyID)
}

func countRecords(ctx context.Context, db postgres.DB, hobbyID int64) (int, error) {
	return postgres.Value[int](ctx, db, `SELECT count(*) FROM records WHERE hobby_id = $1`, hobbyID)
}

func selectConsent(ctx context.Context, db postgres.DB, accountID int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM coach_note_consents WHERE account_id = $1)`, accountID)
}

func setConsent(ctx context.Context, db postgres.DB, accountID int64, given bool, now time.Time) (changed bool, err error) {
	return postgres.Value[bool](ctx, db, `
		WITH given AS (
			INSERT INTO coach_note_consents (account_id, given_at) SELECT $1, $3 WHERE $2 ON CONFLICT DO NOTHING RETURNING 1),
		withdrawn AS (DELETE FROM coach_note_consents WHERE account_id = $1 AND NOT $2 RETURNING 1)
		SELECT EXISTS (TABLE given UNION ALL TABLE withdrawn)`, accountID, given, now)
}

func selectHobbyIDs(ctx context.Context, db postgres.DB, accountID int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `SELECT id FROM hobbies WHERE account_id = $1`, accountID)
}

func deleteBefore(ctx context.Context, db postgres.DB, counts, ideas, usage day.Date) error {
	return postgres.Exec(ctx, db, `
		WITH requests AS (DELETE FROM coach_requests WHERE day < $1),
			calls AS (DELETE FROM coach_account_calls WHERE day < $1),
			ideas AS (DELETE FROM coach_ideas WHERE day < $2)
		DELETE FROM coach_site_calls WHERE day < $3`, counts, ideas, usage)
}
