package challenge

import (
	"context"

	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/postgres"
)

// challenges selects those that meet a condition, as the viewer $1 sees them on their day $2: the running ones first.
// A prompt whose day has not come does not leave the database.
func challenges(condition string) string {
	return `
		SELECT c.id, c.club_id, (SELECT name FROM clubs WHERE id = c.club_id), c.name, c.first_day, c.last_day, c.measure, c.goal, c.unit,
			c.prompts[:$2::date - c.first_day + 1], cardinality(array_remove(c.prompts, '')),
			EXISTS (SELECT FROM challenge_parts WHERE challenge_id = c.id AND account_id = $1 AND sits_out),
			done.days, done.minutes, done.amount,
			(SELECT count(*) FROM club_members WHERE club_id = c.club_id AND account_id <> ALL(apart.ids)),
			(SELECT count(DISTINCT account_id) FROM club_records
				WHERE club_id = c.club_id AND day = $2 AND $2 BETWEEN c.first_day AND c.last_day AND account_id <> ALL(apart.ids)),
			(SELECT CASE count(*) WHEN 1 THEN min(id) ELSE 0 END FROM (
				SELECT id FROM hobbies WHERE account_id = $1 AND c.club_id = ANY(clubs) AND NOT archived
				ORDER BY c.unit <> '' AND unit_key(unit) <> unit_key(c.unit) FETCH FIRST 1 ROW WITH TIES) fitting),
			coalesce((SELECT min(record_id) FROM club_records WHERE club_id = c.club_id AND account_id = $1 AND day = $2), 0)
		FROM (SELECT * FROM challenges WHERE club_id = ANY((SELECT clubs_of($1))::bigint[]) AND ` + condition + `) c,
		LATERAL (SELECT ARRAY(
			SELECT account_id FROM challenge_parts WHERE challenge_id = c.id AND sits_out
			UNION ALL SELECT m.account_id FROM unseen_accounts($1) u JOIN club_members m ON m.club_id = c.club_id AND m.account_id = u.id
			UNION ALL SELECT p.account_id FROM unseen_accounts($1) u JOIN challenge_parts p ON p.challenge_id = c.id AND p.account_id = u.id) AS ids
			OFFSET 0) apart,
		LATERAL (
			SELECT coalesce(sum(days), 0) AS days, coalesce(sum(minutes), 0) AS minutes, coalesce(sum(amount), 0)::bigint AS amount
			FROM challenge_parts WHERE challenge_id = c.id AND account_id <> ALL(apart.ids)) done
		ORDER BY c.last_day < $2, c.first_day, c.id`
}

func selectPlan(ctx context.Context, db postgres.DB, organiser, id int64) (Plan, error) {
	return postgres.Row[Plan](ctx, db, `
		SELECT id, club_id, name, first_day, last_day, measure, goal, unit, prompts FROM challenges c
		WHERE id = $2 AND (SELECT organiser FROM visible_members($1, c.club_id) WHERE account_id = $1)`, organiser, id)
}

func insertPlan(ctx context.Context, db postgres.DB, p Plan) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		INSERT INTO challenges (club_id, name, first_day, last_day, measure, goal, unit, prompts) VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id`,
		p.ClubID, p.Name, p.First, p.Last, p.Measure, p.Goal, p.Unit, append([]string{}, p.Prompts...))
}

func updatePlan(ctx context.Context, db postgres.DB, p Plan) error {
	return postgres.Exec(ctx, db, `
		UPDATE challenges SET name = $2, first_day = $3, last_day = $4, measure = $5, goal = $6, unit = $7, prompts = $8 WHERE id = $1`,
		p.ID, p.Name, p.First, p.Last, p.Measure, p.Goal, p.Unit, append([]string{}, p.Prompts...))
}

// tally counts afresh the parts of some members, or with nil of all, in those of a club's challenges that touch some days.
// A card keeps the records that it has had.
func tally(ctx context.Context, tx *postgres.Tx, e event.Shares) error {
	return postgres.Exec(ctx, tx, `
		INSERT INTO challenge_parts AS p (challenge_id, account_id, club, name, first_day, last_day, days, minutes, amount, records)
		SELECT c.id, m.account_id, (SELECT name FROM clubs WHERE id = $1), c.name, c.first_day, c.last_day, done.*
		FROM challenges c JOIN club_members m USING (club_id), LATERAL (
			SELECT count(DISTINCT s.day), coalesce(sum(r.minutes), 0),
				coalesce(sum(r.amount) FILTER (WHERE c.unit <> '' AND (SELECT unit_key(unit) FROM hobbies WHERE id = r.hobby_id) = unit_key(c.unit)), 0),
				coalesce(array_agg(s.record_id), '{}')
			FROM club_records s, LATERAL (SELECT minutes, amount, hobby_id FROM records WHERE id = s.record_id OFFSET 0) r
			WHERE s.club_id = $1 AND s.account_id = m.account_id AND s.day BETWEEN c.first_day AND c.last_day) done
		WHERE club_id = $1 AND c.last_day >= $3 AND c.first_day <= $4 AND (m.account_id = ANY($2) OR $2 IS NULL)
		ON CONFLICT (challenge_id, account_id) DO UPDATE SET
			(club, name, first_day, last_day) = (excluded.club, excluded.name, excluded.first_day, excluded.last_day),
			(days, minutes, amount) = (excluded.days, excluded.minutes, excluded.amount),
			records = ARRAY(SELECT DISTINCT unnest(p.records || excluded.records))
		WHERE NOT p.stands`, e.Club, e.Accounts, e.Days.First, e.Days.Last)
}

// dropParts takes someone who has left out of the totals of the challenges that are not over. Results stand.
func dropParts(ctx context.Context, tx *postgres.Tx, e event.Left) error {
	return postgres.Exec(ctx, tx, `
		WITH over AS (
			UPDATE challenge_parts SET stands = true
			WHERE account_id = $2 AND days > 0 AND challenge_id IN (SELECT id FROM challenges WHERE club_id = $1 AND last_day < $3))
		UPDATE challenge_parts SET days = 0, minutes = 0, amount = 0
		WHERE account_id = $2 AND NOT stands AND challenge_id IN (SELECT id FROM challenges WHERE club_id = $1 AND last_day >= $3)`, e.Club, e.Account, e.Day)
}

func tallyAll(ctx context.Context, tx *postgres.Tx, p Plan) error {
	return tally(ctx, tx, event.Shares{Club: p.ClubID, Days: day.Range{First: p.First, Last: p.First}})
}

type clubCount struct{ Ahead, InAll int }

func countOfClub(ctx context.Context, db postgres.DB, p Plan, today day.Date) (clubCount, error) {
	return postgres.Row[clubCount](ctx, db, `
		SELECT count(*) FILTER (WHERE last_day >= $3), count(*) FROM challenges WHERE club_id = $1 AND id <> $2`, p.ClubID, p.ID, today)
}

func hasCards(ctx context.Context, db postgres.DB, id int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM challenge_parts WHERE challenge_id = $1 AND records <> '{}')`, id)
}

func deleteChallenge(ctx context.Context, db postgres.DB, id int64, keepCards bool) error {
	if err := postgres.Exec(ctx, db, `DELETE FROM challenge_parts WHERE challenge_id = $1 AND (NOT $2 OR records = '{}')`, id, keepCards); err != nil {
		return err
	}
	return postgres.Exec(ctx, db, `DELETE FROM challenges WHERE id = $1`, id)
}
