package club

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// MaxLinkDays is the longest life of a link that expires.
const MaxLinkDays = 365

var (
	errDeadLink = &fault.Error{Kind: fault.NotFound, Message: "club.dead_link"}
	errOldLink  = &fault.Error{Kind: fault.NotFound, Message: "club.old_link"}
)

// Invitation is a club's one link.
type Invitation struct {
	Token     string
	ExpiresAt *time.Time // nil for never
	Places    *int       // that are left; nil for any number
	Live      bool       // It still lets someone in.
	Requests  int        // to join, that wait beside it
}

// Invitation returns the link of a club that the viewer organises.
func (s *Service) Invitation(ctx context.Context, viewer account.Viewer, id int64) (_ Invitation, err error) {
	defer fault.Wrap(&err, "read a club's link")
	return postgres.Row[Invitation](ctx, s.db, `
		SELECT token, expires_at, places, EXISTS (SELECT FROM live_invitations($3) WHERE club_id = $2),
			(SELECT count(*) FROM club_requests WHERE club_id = $2 AND account_id NOT IN (SELECT id FROM unseen_accounts($1)))
		FROM club_invitations i JOIN visible_clubs($1) c ON c.id = i.club_id
		WHERE c.id = $2 AND (SELECT organiser FROM club_members WHERE club_id = $2 AND account_id = $1)`, viewer.ID, id, s.now())
}

// Terms bound a new link. 0 is no bound.
type Terms struct {
	Days, Places int
	Once         string // the key that the form was drawn with, if any
}

// ReplaceInvitation gives a club that the viewer organises a new link. The one before stops working.
func (s *Service) ReplaceInvitation(ctx context.Context, viewer account.Viewer, id int64, t Terms) (err error) {
	defer fault.Wrap(&err, "replace a club's link")
	return s.Organise(ctx, viewer, id, func(tx *postgres.Tx, _ Club) error {
		if err := cmp.Or(fault.Range("days", &t.Days, 0, MaxLinkDays), fault.Range("places", &t.Places, 0, MaxMembers)); err != nil {
			return err
		}
		key := once.Of[int64](once.Lifetime, "club link", fmt.Sprint(id, t.Days, t.Places), cmp.Or(t.Once, rand.Text()))
		_, err := key.Do(ctx, tx, viewer.ID, s.now(), func() (int64, error) {
			return 0, postgres.Exec(ctx, tx, `
				UPDATE club_invitations SET token = $2, expires_at = $3::timestamptz + nullif($4::int, 0) * interval '24 hours', places = nullif($5::int, 0)
				WHERE club_id = $1`, id, rand.Text(), s.now(), t.Days, t.Places)
		})
		return err
	})
}

// Invited returns the club that a link leads to, and changes nothing. It refuses a link that would not let the viewer in,
// unless they are in already.
func (s *Service) Invited(ctx context.Context, viewer account.Viewer, token string) (_ Club, err error) {
	defer fault.Wrap(&err, "open a club's link")
	return s.invited(ctx, s.db, viewer.ID, token)
}

func (s *Service) invited(ctx context.Context, db postgres.DB, viewer int64, token string) (Club, error) {
	link, err := postgres.Row[struct {
		Club        int64
		Live, Spent bool
	}](ctx, db, `
		SELECT c.id, EXISTS (SELECT FROM live_invitations($3) WHERE token = $2),
			EXISTS (SELECT FROM club_removals WHERE club_id = c.id AND account_id = $1 AND token = $2)
		FROM club_invitations i JOIN clubs c ON c.id = i.club_id WHERE i.token = $2 AND NOT c.closed`, viewer, token, s.now())
	if err != nil {
		return Club{}, cmp.Or[error](fault.UnlessGone(err), errDeadLink)
	}
	switch c, err := selectAnyClub(ctx, db, viewer, link.Club); {
	case err != nil || c.Member:
		return c, err
	case c.Banned:
		return Club{}, &fault.Error{Kind: fault.NotFound, Message: "club.banned"}
	case c.Unseen:
		return Club{}, &fault.Error{Kind: fault.NotFound, Message: "club.not_for_you"}
	case link.Spent:
		return Club{}, errOldLink
	case !link.Live:
		return Club{}, errDeadLink
	default:
		return c, nil
	}
}

// Accept makes the viewer a member of the club that a link leads to, and returns its id.
func (s *Service) Accept(ctx context.Context, viewer account.Viewer, token string) (id int64, err error) {
	defer fault.Wrap(&err, "join a club by its link")
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		id, err = s.accept(ctx, tx, viewer, token)
		return err
	})
	return id, err
}

// accept writes nothing before it refuses, so tx can still commit.
func (s *Service) accept(ctx context.Context, tx *postgres.Tx, who account.Viewer, token string) (int64, error) {
	if err := postgres.Exec(ctx, tx, `SELECT FROM clubs WHERE id = (SELECT club_id FROM club_invitations WHERE token = $1) FOR NO KEY UPDATE`, token); err != nil {
		return 0, err
	}
	c, err := s.invited(ctx, tx, who.ID, token)
	if err != nil || c.Member {
		return c.ID, err
	}
	if err := s.enter(ctx, tx, who, c.ID); err != nil {
		return 0, err
	}
	return c.ID, postgres.Exec(ctx, tx, `UPDATE club_invitations SET places = places - 1 WHERE club_id = $1`, c.ID)
}

// onSignUp has someone who signs up by a club's link join it, so that a link lets no more people onto the site than it has places.
// If they need no invitation, the account is made even where the club cannot take them.
func (s *Service) onSignUp(ctx context.Context, tx *postgres.Tx, e event.SignUp) error {
	_, err := s.accept(ctx, tx, account.Viewer{ID: e.Account}, text.Mend(e.Invitation))
	if _, refused := errors.AsType[*fault.Error](err); refused && !e.Needed {
		return nil
	}
	return err
}
