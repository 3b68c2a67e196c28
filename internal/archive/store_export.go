package archive

import (
	"context"

	"pastime/internal/platform/postgres"
	"pastime/internal/reaction"
)

// selectDocument is one statement, and so one snapshot. Each picture's File is the name that it is stored under.
func selectDocument(ctx context.Context, db postgres.DB, owner int64) (*Document, error) {
	return postgres.Value[*Document](ctx, db, `
		SELECT json_build_object(
			'username', a.username, 'email', a.email,
			'settings', json_build_object('name', a.name, 'bio', a.bio, 'timezone', a.timezone, 'day_start', a.day_start,
				'week_start', a.week_start, 'language', a.language, 'theme', a.theme),
			'muted_notifications', ARRAY(SELECT kind FROM notification_mutes WHERE account_id = a.id ORDER BY kind),
			'coach_reads_notes', EXISTS (SELECT FROM coach_note_consents WHERE account_id = a.id),
			'avatar', CASE WHEN a.avatar <> '' THEN json_build_object('file', a.avatar) END,
			'hobbies', ARRAY(SELECT row_to_json(h) FROM (
				SELECT name, category, colour, purpose, minutes, goal_days, audience, archived, created_at,
					(SELECT hour FROM reminders WHERE hobby_id = h.id) AS reminder_hour,
					ARRAY(SELECT row_to_json(t) FROM (SELECT since, per_week FROM targets WHERE hobby_id = h.id ORDER BY since) t) AS targets,
					ARRAY(SELECT json_build_object('first', first_day, 'last', last_day) FROM pauses WHERE hobby_id = h.id ORDER BY first_day) AS pauses,
					ARRAY(SELECT name FROM activities WHERE hobby_id = h.id ORDER BY id) AS activities,
					ARRAY(SELECT row_to_json(r) FROM (
						SELECT day, note, activity, sticker, minutes, audience, created_at,
							ARRAY(SELECT json_build_object('file', name, 'alt', alt) FROM photos WHERE record_id = r.id ORDER BY id) AS photos
						FROM records r WHERE hobby_id = h.id ORDER BY day) r) AS records
				FROM hobbies h WHERE account_id = a.id ORDER BY position, id) h),
			'reactions', ARRAY(SELECT json_build_object('record', record_id, 'kind', ($2::text[])[kind], 'created_at', created_at)
				FROM reactions WHERE account_id = a.id ORDER BY created_at, record_id),
			'comments', ARRAY(SELECT json_build_object('record', record_id, 'body', body, 'created_at', created_at)
				FROM comments WHERE account_id = a.id ORDER BY id),
			'follows', ARRAY(SELECT json_build_object('username', p.username, 'created_at', f.created_at)
				FROM follows f JOIN accounts p ON p.id = f.followee_id WHERE f.follower_id = a.id AND p.status <> 'deleting' ORDER BY p.id),
			'blocks', ARRAY(SELECT json_build_object('username', p.username, 'created_at', b.created_at)
				FROM blocks b JOIN accounts p ON p.id = b.blocked_id WHERE b.blocker_id = a.id AND p.status <> 'deleting' ORDER BY p.id),
			'bookmarks', ARRAY(SELECT json_build_object('record', record_id, 'created_at', created_at)
				FROM bookmarks WHERE account_id = a.id ORDER BY id))
		FROM accounts a WHERE a.id = $1 AND a.status = 'active'`, owner, reaction.Kinds)
}
