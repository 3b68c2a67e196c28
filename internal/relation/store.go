package relation

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/postgres"
)

// The mirrors' loaders.
const (
	selectFollowing = `
		SELECT f.follower_id::text, f.followee_id, 1 FROM follows f JOIN visible_accounts(0) a ON a.id = f.followee_id
		WHERE f.follower_id = ANY($1::text[]::bigint[])`
	selectFollowers = `
		SELECT f.followee_id::text, f.follower_id, 1 FROM follows f JOIN visible_accounts(0) a ON a.id = f.follower_id
		WHERE f.followee_id = ANY($1::text[]::bigint[])`
	selectHidden = `
		SELECT owner::text, member, 1 FROM unnest($1::text[]::bigint[]) owner, LATERAL (
			SELECT id FROM hidden_accounts(owner) JOIN accounts USING (id) WHERE status <> 'deleting'
			UNION ALL SELECT -id FROM reported_by(owner, 'record')
			UNION ALL (
				SELECT 0 FROM reported_by(owner, 'comment')
				UNION ALL SELECT 0 FROM comments WHERE account_id = owner AND hidden
				UNION ALL SELECT 0 FROM reports WHERE author_id = owner AND target = 'comment' AND outcome = 'hidden' -- A copy may follow.
				LIMIT 1)) hidden (member)`
)

// Each list takes the viewer, the account, the id to go on after and a limit.
const (
	listFollowers = `
		SELECT f.follower_id FROM follows f JOIN visible_accounts($1) a ON a.id = f.follower_id
		WHERE f.followee_id = $2 AND f.follower_id > $3 ORDER BY 1 LIMIT $4`
	listFollowing = `
		SELECT f.followee_id FROM follows f JOIN visible_accounts($1) a ON a.id = f.followee_id
		WHERE f.follower_id = $2 AND f.followee_id > $3 ORDER BY 1 LIMIT $4`
	listBlocked = `
		SELECT b.blocked_id FROM blocks b JOIN accounts a ON a.id = b.blocked_id AND a.status <> 'deleting'
		WHERE b.blocker_id = $1 AND b.blocker_id = $2 AND b.blocked_id > $3 ORDER BY 1 LIMIT $4`
)

const visibleAuthors = `SELECT id, username, name, avatar FROM accounts JOIN visible_accounts($1) USING (id)`

func selectVisible(ctx context.Context, db postgres.DB, viewer int64, usernameKey string) (account.Author, error) {
	return postgres.Row[account.Author](ctx, db, visibleAuthors+` WHERE username_key = $2`, viewer, usernameKey)
}

func selectNamed(ctx context.Context, db postgres.DB, viewer int64, ids []int64, limit int) ([]account.Author, error) {
	return postgres.Rows[account.Author](ctx, db, visibleAuthors+` WHERE id = ANY($2) ORDER BY id LIMIT $3`, viewer, ids, limit)
}

func selectID(ctx context.Context, db postgres.DB, usernameKey string) (int64, error) {
	return postgres.Value[int64](ctx, db, `SELECT id FROM accounts WHERE username_key = $1 AND status <> 'deleting'`, usernameKey)
}

// followed is the result of a write to a follow.
type followed struct {
	Changed bool
	Order   int64
}

// insertFollow holds both accounts, so that a suspension or deletion cannot miss the new row.
func insertFollow(ctx context.Context, db postgres.DB, follower, followee int64, now time.Time) (followed, error) {
	return postgres.Row[followed](ctx, db, `
		WITH pair AS (SELECT FROM accounts WHERE id IN ($1, $2) AND status = 'active' FOR SHARE),
		other AS (SELECT id FROM visible_accounts($1) WHERE id = $2 AND (SELECT count(*) FROM pair) = 2),
		written AS (INSERT INTO follows SELECT $1, id, $3 FROM other ON CONFLICT DO NOTHING RETURNING 1)
		SELECT EXISTS (SELECT FROM written), nextval('write_order') FROM other`, follower, followee, now)
}

// deleteFollow ends a follow even of someone who is out of sight, as it may still make them a friend.
func deleteFollow(ctx context.Context, db postgres.DB, viewer, follower, followee int64) (followed, error) {
	return postgres.Row[followed](ctx, db, `
		WITH written AS (DELETE FROM follows WHERE follower_id = $1 AND followee_id = $2 RETURNING 1)
		SELECT EXISTS (TABLE written), nextval('write_order')
		WHERE EXISTS (TABLE written) OR EXISTS (SELECT FROM visible_accounts($3) WHERE id IN ($1, $2) AND id <> $3)`, follower, followee, viewer)
}

// insertBlock ends the pair's follows, and returns the order of that write.
func insertBlock(ctx context.Context, db postgres.DB, blocker, blocked int64, now time.Time) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		WITH written AS (INSERT INTO blocks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING),
		ended AS (DELETE FROM follows WHERE (follower_id, followee_id) IN (($1, $2), ($2, $1)))
		SELECT nextval('write_order')`, blocker, blocked, now)
}

func deleteBlock(ctx context.Context, db postgres.DB, blocker, blocked int64) error {
	return postgres.Exec(ctx, db, `DELETE FROM blocks WHERE blocker_id = $1 AND blocked_id = $2`, blocker, blocked)
}

// selectRelated returns the accounts with a set that holds the account, or one of its records.
func selectRelated(ctx context.Context, db postgres.DB, id int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT followee_id FROM follows WHERE follower_id = $1
		UNION SELECT follower_id FROM follows WHERE followee_id = $1
		UNION SELECT id FROM hidden_accounts($1)
		UNION SELECT reporter_id FROM reports WHERE author_id = $1 AND reporter_id IS NOT NULL`, id)
}
