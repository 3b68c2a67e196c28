package notification

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

// opens says that $1 may see what the notification n is about. A comment that they reported is folded on
// their own record, and left out here.
const opens = `
	(n.record_id IS NULL OR (SELECT true FROM visible_records($1) WHERE id = n.record_id))
	AND (n.comment_id IS NULL OR (
		SELECT true FROM visible_comments($1) WHERE id = n.comment_id AND id NOT IN (SELECT id FROM reported_by($1, 'comment'))))`

// shown selects the notifications of $1 that pass the visibility rule and have not been withdrawn.
// A moderator's word on their own comment reaches them even where they can no longer open it.
// The subqueries are scalar, so that each is a lookup by key: EXISTS under OR may hash a whole table.
const shown = `
	FROM notifications n WHERE n.account_id = $1
		AND (n.actor_id IS NULL OR (SELECT true FROM visible_accounts($1) WHERE id = n.actor_id))
		AND (n.kind IN ('comment_hidden', 'comment_shown') OR ` + opens + `)
		AND CASE n.kind
			WHEN 'reaction' THEN (SELECT true FROM reactions WHERE record_id = n.record_id AND account_id = n.actor_id)
			WHEN 'follow' THEN (SELECT true FROM follows WHERE follower_id = n.actor_id AND followee_id = $1)
			WHEN 'report_settled' THEN (SELECT outcome = n.reason FROM reports WHERE id = n.topic::bigint)
			WHEN 'report_filed' THEN (SELECT true FROM reports WHERE settled_at IS NULL LIMIT 1)
			WHEN 'club' THEN ` + clubNewsStands + `
			WHEN 'club_word' THEN n.reason <> 'removed' OR (SELECT true FROM club_members WHERE club_id = n.club_id AND account_id = $1) IS NULL
			ELSE true END`

func deleteTopic(ctx context.Context, db postgres.DB, to []int64, e Event, kinds []Kind) error {
	return postgres.Exec(ctx, db, `DELETE FROM notifications WHERE account_id = ANY($1) AND kind = ANY($2) AND topic = $3`, to, kinds, e.topic())
}

type follower struct {
	ID     int64
	MaySee bool // the record
}

// selectFollowers returns the next batch of those who followed the author when the record was shared.
func selectFollowers(ctx context.Context, db postgres.DB, job fanOutArgs, after int64) ([]follower, error) {
	return postgres.Rows[follower](ctx, db, `
		SELECT follower_id, (SELECT true FROM visible_records(follower_id) WHERE id = $2) IS TRUE
		FROM follows WHERE followee_id = $1 AND follower_id > $4 AND created_at <= $3 ORDER BY follower_id LIMIT $5`,
		job.Author, job.Record, job.At, after, batchSize)
}

func takeUndelivered(ctx context.Context, db postgres.DB) ([]Event, error) {
	return postgres.Values[Event](ctx, db, `
		UPDATE notifications SET undelivered = false WHERE id IN (SELECT id FROM notifications WHERE undelivered FOR NO KEY UPDATE SKIP LOCKED)
		RETURNING json_build_object('account', account_id, 'kind', kind, 'actor', actor_id, 'record', record_id)`)
}

func selectEntries(ctx context.Context, db postgres.DB, viewer, before int64, limit int) ([]Entry, error) {
	return postgres.Collect(ctx, db, scanEntry, entries(`GROUP BY n.kind, n.topic HAVING max(n.id) < $2 ORDER BY 1 DESC LIMIT $3`), viewer, before, limit)
}

func selectEntry(ctx context.Context, db postgres.DB, e Event) (Entry, error) {
	return postgres.CollectOne(ctx, db, scanEntry, entries(`
		AND n.kind = $2 AND n.topic = $3 AND NOT EXISTS (SELECT FROM notification_mutes WHERE account_id = $1 AND kind = $2)
		AND NOT EXISTS (SELECT FROM club_members WHERE club_id = n.club_id AND account_id = $1 AND muted)`), e.To, e.Kind, e.topic())
}

// entries selects the entries that the end of a query makes of the notifications that are shown to $1.
func entries(grouping string) string {
	return `
		WITH entries AS (
			SELECT max(n.id) AS id, count(*) AS people, array_agg(n.id) FILTER (WHERE n.unread) AS unread ` + shown + ` ` + grouping + `)
		SELECT n.id, n.kind, coalesce(n.actor_id, 0), e.people, e.unread, n.created_at,
			coalesce(n.record_id, 0), coalesce(n.comment_id, 0), coalesce(n.hobby_id, 0),
			coalesce(h.name, ''), left(coalesce(c.body, r.note, ch.name, CASE n.reason WHEN 'notice' THEN club.notice END, ''), 2000),
			n.reason, (` + opens + `) IS NOT TRUE, coalesce(club.id, 0), coalesce(ch.id, 0), coalesce(club.name, '')
		FROM entries e JOIN notifications n USING (id)
		LEFT JOIN records r ON r.id = n.record_id
		LEFT JOIN comments c ON c.id = n.comment_id
		LEFT JOIN hobbies h ON h.id = coalesce(n.hobby_id, r.hobby_id)
		LEFT JOIN clubs club ON club.id = n.club_id
		LEFT JOIN challenges ch ON ch.id = n.challenge_id
		ORDER BY n.id DESC`
}

func scanEntry(row pgx.CollectableRow) (e Entry, err error) {
	err = row.Scan(&e.ID, &e.Kind, &e.Actor.ID, &e.People, &e.unreadIDs, &e.At,
		&e.RecordID, &e.CommentID, &e.HobbyID, &e.Hobby, &e.Text, &e.Reason, &e.OutOfSight, &e.ClubID, &e.ChallengeID, &e.Club)
	e.Unread = len(e.unreadIDs) > 0
	return e, err
}

// countUnread groups first and stops at an entry's first shown row, so a viral record's reactions cost one check.
// OFFSET 0 keeps PostgreSQL from moving the check under the grouping.
func (s *Service) countUnread(ctx context.Context, accountID int64) (int, error) {
	return postgres.Value[int](ctx, s.db.Batched(), `
		SELECT count(*) FROM (
			SELECT FROM (SELECT DISTINCT kind, topic FROM notifications WHERE account_id = $1 AND unread OFFSET 0) e
			WHERE (SELECT true `+shown+` AND n.unread AND n.kind = e.kind AND n.topic = e.topic LIMIT 1)
			LIMIT $2) entries`, accountID, MostUnread)
}

func markRead(ctx context.Context, db postgres.DB, viewer int64, ids []int64) error {
	return postgres.Exec(ctx, db, `UPDATE notifications SET unread = false WHERE account_id = $1 AND id = ANY($2)`, viewer, ids)
}

func markAllRead(ctx context.Context, db postgres.DB, viewer int64) error {
	return postgres.Exec(ctx, db, `UPDATE notifications SET unread = false WHERE account_id = $1 AND unread`, viewer)
}

func selectAdmins(ctx context.Context, db postgres.DB) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `SELECT id FROM accounts WHERE admin AND status = 'active'`)
}

// deleteOld returns the accounts that lost an unread notification.
func deleteOld(ctx context.Context, db postgres.DB, before, clubRecordsBefore time.Time) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		WITH deleted AS (
			DELETE FROM notifications
			WHERE created_at < $1 AND (NOT unread OR kind IN ('record', 'reminder', 'club')) OR created_at < $2 AND kind = 'club' AND reason = 'record'
			RETURNING *)
		SELECT DISTINCT account_id FROM deleted WHERE unread`, before, clubRecordsBefore)
}

func selectMutes(ctx context.Context, db postgres.DB, viewer int64) ([]Kind, error) {
	return postgres.Values[Kind](ctx, db, `SELECT kind FROM notification_mutes WHERE account_id = $1`, viewer)
}

func updateMutes(ctx context.Context, db postgres.DB, account int64, on, off []Kind) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		WITH unmuted AS (DELETE FROM notification_mutes WHERE account_id = $1 AND kind = ANY($2))
		INSERT INTO notification_mutes SELECT $1, unnest($3::text[]) ON CONFLICT DO NOTHING`, account, on, off))
}
