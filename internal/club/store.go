package club

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/postgres"
)

// clubFrom selects the club $2 of a table, as the viewer $1 sees it.
func clubFrom(clubs string) string {
	return `
		SELECT c.id, c.name, c.description, c.picture, c.joining, total.members,
			m.id IS NOT NULL, m.organiser IS TRUE, m.muted IS TRUE,
			EXISTS (SELECT FROM club_requests WHERE club_id = c.id AND account_id = $1), x.banned IS NOT NULL, x.banned IS TRUE,
			m.id IS NULL AND NOT EXISTS (SELECT FROM club_members WHERE club_id = c.id AND organiser AND account_id NOT IN (SELECT id FROM blocked_with($1))),
			CASE WHEN m.id IS NULL THEN '' ELSE c.notice END, CASE WHEN m.id IS NULL THEN 0 ELSE total.days END
		FROM ` + clubs + ` c
		LEFT JOIN club_members m ON m.club_id = c.id AND m.account_id = $1
		LEFT JOIN club_removals x ON x.club_id = c.id AND x.account_id = $1,
		LATERAL (
			SELECT count(*) AS members, coalesce(sum(days), 0) AS days FROM club_members
			WHERE club_id = c.id AND account_id NOT IN (SELECT id FROM unseen_accounts($1))) total
		WHERE c.id = $2`
}

var visibleClub, anyClub = clubFrom(`visible_clubs($1)`), clubFrom(`clubs`)

func selectClub(ctx context.Context, db postgres.DB, viewer, id int64) (Club, error) {
	return postgres.Row[Club](ctx, db, visibleClub, viewer, id)
}

// selectAnyClub is for someone who holds the club's link, or who is to be taken out of it.
func selectAnyClub(ctx context.Context, db postgres.DB, viewer, id int64) (Club, error) {
	return postgres.Row[Club](ctx, db, anyClub, viewer, id)
}

// hold is a statement of its own, so that what is read after it is as the last holder left it.
func hold(ctx context.Context, tx *postgres.Tx, id int64) error {
	return postgres.ExecOne(ctx, tx, `SELECT FROM clubs WHERE id = $1 FOR NO KEY UPDATE`, id)
}

func selectMemberIDs(ctx context.Context, db postgres.DB, id int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `SELECT account_id FROM club_members WHERE club_id = $1 ORDER BY 1`, id)
}

// selectAccountID finds someone even across a block, which must not put a member out of the organisers' reach.
func selectAccountID(ctx context.Context, db postgres.DB, username string) (int64, error) {
	return postgres.Value[int64](ctx, db, `SELECT id FROM accounts WHERE username_key = $1 AND status <> 'deleting'`, account.UsernameKey(username))
}
