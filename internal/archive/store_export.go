package archive

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/reaction"
)

// snapshot is what an account owned at one moment. Every list that can be long is in a spool, and nil in
// the Document and its hobbies. Their pictures have no paths yet.
type snapshot struct {
	Document
	hobbies         []hobbySnapshot
	pictures        list[storedPicture] // the avatar, then the photos in the order of the hobbies and their records
	reactions       list[Reaction]
	comments        list[Comment]
	follows, blocks list[Person]
	bookmarks       list[Bookmark]
}

// storedPicture has no hobby and no day if it is the avatar.
type storedPicture struct{ Name, Alt, Hobby, Day string }

type hobbySnapshot struct {
	ID      int64
	Hobby   Hobby
	targets list[hobby.Target]
	pauses  list[day.Range]
	records list[Record]
}

// selectSnapshot needs a transaction in which every statement sees the same rows.
func selectSnapshot(ctx context.Context, tx pgx.Tx, to *spool, owner int64) (s *snapshot, err error) {
	s = &snapshot{}
	if s.Document, err = selectAccount(ctx, tx, owner); err != nil {
		return nil, fmt.Errorf("export the account: %w", err)
	}
	if s.Clubs, err = selectClubs(ctx, tx, owner); err != nil {
		return nil, fmt.Errorf("export clubs: %w", err)
	}
	if s.Cards, err = selectCards(ctx, tx, owner); err != nil {
		return nil, fmt.Errorf("export challenge cards: %w", err)
	}
	if s.hobbies, err = selectHobbies(ctx, tx, owner); err != nil {
		return nil, fmt.Errorf("export hobbies: %w", err)
	}
	for i := range s.hobbies {
		if err := s.hobbies[i].selectLists(ctx, tx, to); err != nil {
			return nil, err
		}
	}
	return s, s.selectLists(ctx, tx, to, owner)
}

func selectAccount(ctx context.Context, tx pgx.Tx, owner int64) (Document, error) {
	return postgres.Value[Document](ctx, tx, `
		SELECT json_build_object(
			'username', a.username, 'email', a.email, 'unconfirmed_email', a.new_email,
			'settings', json_build_object('name', a.name, 'bio', a.bio, 'timezone', a.timezone, 'day_start', a.day_start,
				'week_start', a.week_start, 'language', a.language, 'theme', a.theme, 'suggested', a.suggested),
			'past_week_starts', ARRAY(SELECT to_json(w) FROM (
				SELECT changed_on, weekday FROM past_week_starts WHERE account_id = a.id ORDER BY changed_on) w),
			'excused_days', ARRAY(SELECT day FROM crossed_days WHERE account_id = a.id AND excused ORDER BY day),
			'muted_notifications', ARRAY(SELECT kind FROM notification_mutes WHERE account_id = a.id ORDER BY kind),
			'push', (SELECT to_jsonb(p) - 'account_id' FROM push_preferences p WHERE account_id = a.id),
			'ways_in', (SELECT json_agg(w ORDER BY created_at) FROM (
				SELECT 'passkey' AS kind, name, host AS at, created_at FROM passkeys WHERE account_id = a.id
				UNION ALL SELECT 'provider', name, issuer, created_at FROM logins WHERE account_id = a.id) w),
			'connections', (SELECT json_agg(c ORDER BY created_at, kind) FROM (
				SELECT 'token' AS kind, name, scope AS setting, NULL::text[] AS events, created_at FROM tokens WHERE account_id = a.id
				UNION ALL SELECT 'calendar', '', '', NULL, created_at FROM calendar_feeds WHERE account_id = a.id
				UNION ALL SELECT 'webhook', substring(url FROM '//(?:[^/?#]*@)?([^/?#]*)'), format, events, created_at FROM webhooks WHERE account_id = a.id) c),
			'coach_reads_notes', EXISTS (SELECT FROM coach_note_consents WHERE account_id = a.id),
			'avatar', CASE WHEN a.avatar <> '' THEN json_build_object('alt', '') END)
		FROM accounts a WHERE a.id = $1 AND a.status = 'active'`, owner)
}

func selectHobbies(ctx context.Context, tx pgx.Tx, owner int64) ([]hobbySnapshot, error) {
	return postgres.Rows[hobbySnapshot](ctx, tx, `
		SELECT id, json_build_object(
			'name', name, 'category', category, 'colour', colour, 'purpose', purpose, 'minutes', minutes,
			'goal_days', goal_days, 'audience', audience, 'archived', archived, 'created_at', created_at,
			'character', character, 'level', level, 'celebrated', (SELECT stickers FROM moments WHERE hobby_id = h.id),
			'declined_ideas', ARRAY(SELECT activity FROM declined_ideas WHERE hobby_id = h.id ORDER BY id),
			'unit', unit, 'weekly_amount', weekly_amount / $2::numeric,
			'reminder_hour', (SELECT hour FROM reminders WHERE hobby_id = h.id), 'reminder_minute', (SELECT minute FROM reminders WHERE hobby_id = h.id),
			'timer', (SELECT json_build_object('started_at', started_at, 'day', day) FROM timers WHERE hobby_id = h.id),
			'past_goals', ARRAY(SELECT json_build_object('until', until, 'days', days) FROM past_goals WHERE hobby_id = h.id ORDER BY until),
			'best_streaks', ARRAY(SELECT to_json(b) FROM (
				SELECT span, length, first_day AS first, last_day AS last, records FROM best_streaks WHERE hobby_id = h.id ORDER BY span) b),
			'activities', ARRAY(SELECT name FROM activities WHERE hobby_id = h.id ORDER BY id))
		FROM hobbies h WHERE account_id = $1 ORDER BY position, id`, owner, int(amount.One))
}

func (h *hobbySnapshot) selectLists(ctx context.Context, tx pgx.Tx, to *spool) error {
	if err := h.targets.fill(ctx, tx, to, `SELECT since, per_week, weekdays, per_month FROM targets WHERE hobby_id = $1 ORDER BY since`, h.ID); err != nil {
		return fmt.Errorf("export targets: %w", err)
	}
	if err := h.pauses.fill(ctx, tx, to, `SELECT first_day, last_day FROM pauses WHERE hobby_id = $1 ORDER BY first_day`, h.ID); err != nil {
		return fmt.Errorf("export pauses: %w", err)
	}
	if err := h.records.fill(ctx, tx, to, `
		SELECT day, note, activity, sticker, minutes, amount, audience, created_at AT TIME ZONE 'UTC', sticker_assumed,
			hidden, shared_at AT TIME ZONE 'UTC', widest, clubs,
			(SELECT json_agg(json_build_object('alt', alt) ORDER BY id) FROM photos WHERE record_id = r.id)
		FROM records r WHERE hobby_id = $1 ORDER BY day`, h.ID); err != nil {
		return fmt.Errorf("export records: %w", err)
	}
	return nil
}

func (s *snapshot) selectLists(ctx context.Context, tx pgx.Tx, to *spool, owner int64) error {
	if err := s.pictures.fill(ctx, tx, to, `
		SELECT name, alt, hobby, coalesce(to_char(day, 'YYYY-MM-DD'), '') FROM (
			SELECT p.name, p.alt, h.name AS hobby, h.position, r.hobby_id, r.day, p.id
			FROM hobbies h JOIN records r ON r.hobby_id = h.id JOIN photos p ON p.record_id = r.id WHERE h.account_id = $1
			UNION ALL SELECT avatar, '', '', NULL, NULL, NULL, NULL FROM accounts WHERE id = $1 AND avatar <> '') pictures
		ORDER BY position NULLS FIRST, hobby_id, day, id`, owner); err != nil {
		return fmt.Errorf("export photos: %w", err)
	}
	if err := s.reactions.fill(ctx, tx, to, `
		SELECT record_id, ($2::text[])[kind], created_at AT TIME ZONE 'UTC'
		FROM reactions WHERE account_id = $1 ORDER BY created_at, record_id`, owner, reaction.Kinds); err != nil {
		return fmt.Errorf("export reactions: %w", err)
	}
	if err := s.comments.fill(ctx, tx, to, `
		SELECT record_id, body, hidden, created_at AT TIME ZONE 'UTC' FROM comments WHERE account_id = $1 ORDER BY id`, owner); err != nil {
		return fmt.Errorf("export comments: %w", err)
	}
	if err := s.follows.fill(ctx, tx, to, `
		SELECT p.username, f.created_at AT TIME ZONE 'UTC' FROM follows f JOIN accounts p ON p.id = f.followee_id
		WHERE f.follower_id = $1 AND p.status <> 'deleting' ORDER BY p.id`, owner); err != nil {
		return fmt.Errorf("export follows: %w", err)
	}
	if err := s.blocks.fill(ctx, tx, to, `
		SELECT p.username, b.created_at AT TIME ZONE 'UTC' FROM blocks b JOIN accounts p ON p.id = b.blocked_id
		WHERE b.blocker_id = $1 AND p.status <> 'deleting' ORDER BY p.id`, owner); err != nil {
		return fmt.Errorf("export blocks: %w", err)
	}
	if err := s.bookmarks.fill(ctx, tx, to, `
		SELECT record_id, created_at AT TIME ZONE 'UTC' FROM bookmarks WHERE account_id = $1 ORDER BY id`, owner); err != nil {
		return fmt.Errorf("export bookmarks: %w", err)
	}
	return nil
}
