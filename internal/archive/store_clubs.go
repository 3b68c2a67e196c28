package archive

import (
	"context"

	"pastime/internal/challenge"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/postgres"
)

func selectClubs(ctx context.Context, db postgres.DB, owner int64) ([]Club, error) {
	return postgres.Values[Club](ctx, db, `
		SELECT jsonb_build_object(
				'id', c.id, 'name', c.name, 'role', role, 'muted', muted, 'since', since,
				'hobbies', ARRAY(SELECT name FROM hobbies WHERE account_id = $1 AND c.id = ANY(clubs) ORDER BY position, id))
			|| CASE WHEN role = 'organiser' THEN jsonb_build_object(
				'description', c.description, 'notice', c.notice, 'challenges', ARRAY(
					SELECT to_json(one) FROM (
						SELECT name, first_day AS first, last_day AS last, measure, goal / $2::numeric AS goal, unit, prompts
						FROM challenges WHERE club_id = c.id ORDER BY id) one)) ELSE '{}' END
		FROM (
			SELECT club_id, CASE WHEN organiser THEN 'organiser' ELSE 'member' END, muted, joined_at FROM club_members WHERE account_id = $1
			UNION ALL SELECT club_id, 'asked', false, created_at FROM club_requests WHERE account_id = $1) m (club_id, role, muted, since)
		JOIN clubs c ON c.id = m.club_id ORDER BY since, c.id`, owner, int(amount.One))
}

// selectCards includes those of challenges that are still running, for the days so far.
func selectCards(ctx context.Context, db postgres.DB, owner int64) ([]challenge.Kept, error) {
	return postgres.Values[challenge.Kept](ctx, db, `
		SELECT json_build_object('club', p.club, 'name', p.name, 'first', p.first_day, 'last', p.last_day, 'records', kept.records)
		FROM challenge_parts p, LATERAL (
			SELECT json_agg(json_build_object('hobby', h.name, 'day', r.day) ORDER BY r.day, h.name) AS records
			FROM records r JOIN hobbies h ON h.id = r.hobby_id WHERE r.id = ANY(p.records) AND r.day BETWEEN p.first_day AND p.last_day) kept
		WHERE p.account_id = $1 AND NOT p.sits_out AND kept.records IS NOT NULL ORDER BY p.id`, owner)
}
