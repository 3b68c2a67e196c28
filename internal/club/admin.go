package club

import (
	"context"
	"time"

	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// Overview is what an admin sees of a club. It has none of its records.
type Overview struct {
	About
	Organisers           []string // their usernames
	Closed, BringsPeople bool
	CreatedAt            time.Time
}

// All returns a stretch of the clubs that hold some text or have it as their id, the newest first, and how many there are.
// The caller has checked that an admin asks.
func (s *Service) All(ctx context.Context, holding string, offset, limit int) (_ []Overview, _ int, err error) {
	defer fault.Wrap(&err, "list all clubs")
	const which = ` FROM clubs c WHERE strpos(words, $1) > 0 OR '#' || id = $2`
	total, err := postgres.Value[int](ctx, s.db, `SELECT count(*)`+which, ngram.Fold(holding), holding)
	if err != nil {
		return nil, 0, err
	}
	clubs, err := postgres.Rows[Overview](ctx, s.db, `
		SELECT id, name, description, picture, joining, (SELECT count(*) FROM club_members WHERE club_id = c.id),
			ARRAY(SELECT username FROM club_members m JOIN accounts a ON a.id = m.account_id WHERE club_id = c.id AND organiser ORDER BY m.id LIMIT 10),
			closed, brings_people, created_at`+which+` ORDER BY id DESC OFFSET $3 LIMIT $4`, ngram.Fold(holding), holding, offset, limit)
	return clubs, total, err
}

// SetClosed closes a club, or opens it again as it was, and tells its members. Nobody sees a closed club, or sees anything through it.
// It reports whether that changed anything. The caller has checked that an admin asks.
func (s *Service) SetClosed(ctx context.Context, tx *postgres.Tx, id int64, closed bool) (_ bool, err error) {
	defer fault.Wrap(&err, "close a club")
	if err := hold(ctx, tx, id); err != nil {
		return false, err
	}
	if err := postgres.ExecOne(ctx, tx, `UPDATE clubs SET closed = $2 WHERE id = $1 AND closed <> $2`, id, closed); err != nil {
		return false, fault.UnlessGone(err)
	}
	s.dropListed(tx)
	members, err := selectMemberIDs(ctx, tx, id)
	word := notification.Event{Kind: notification.ClubWord, Reason: notification.Reopened, Club: id}
	if closed {
		word.Reason = notification.Closed
	}
	if err != nil {
		return false, err
	}
	return true, s.parts.Notifications.ReviseFor(ctx, tx, members, word)
}

// SetBringsPeople lets a club's link be an invitation to the site too, or ends that. It is otherwise as SetClosed.
func SetBringsPeople(ctx context.Context, tx *postgres.Tx, id int64, may bool) (bool, error) {
	if err := hold(ctx, tx, id); err != nil {
		return false, err
	}
	err := postgres.ExecOne(ctx, tx, `UPDATE clubs SET brings_people = $2 WHERE id = $1 AND brings_people <> $2`, id, may)
	return err == nil, fault.UnlessGone(err)
}
