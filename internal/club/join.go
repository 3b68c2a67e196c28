package club

import (
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

var errBanned = fault.Field("", "club.banned")

// Join makes the viewer a member of a club that is open, and reports whether they are one. Where it takes
// an organiser's approval, as it does for anyone who was removed, it asks for that.
func (s *Service) Join(ctx context.Context, viewer account.Viewer, id int64) (member bool, err error) {
	defer fault.Wrap(&err, "join a club")
	err = s.change(ctx, viewer, id, func(tx *postgres.Tx, c Club) error {
		switch member = c.Member || c.Joining == Open && !c.Removed; {
		case c.Member:
			return nil
		case c.Banned:
			return errBanned
		case c.Unseen:
			return fault.Field("", "club.not_for_you")
		case member:
			return s.enter(ctx, tx, viewer, id)
		}
		if err := requireRoom(ctx, tx, id, viewer.ID, "club.too_many"); err != nil {
			return err
		}
		if err := postgres.Exec(ctx, tx, `INSERT INTO club_requests VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, id, viewer.ID, s.now()); err != nil {
			return postgres.NotFound(err)
		}
		return s.parts.Notifications.TellOrganisers(ctx, tx, s.news(viewer, id, notification.Asked))
	})
	return member, err
}

// enter admits someone who comes by themselves, and tells the organisers.
func (s *Service) enter(ctx context.Context, tx *postgres.Tx, who account.Viewer, id int64) error {
	if err := s.admit(ctx, tx, id, who.ID, "club.too_many"); err != nil {
		return err
	}
	return s.parts.Notifications.TellOrganisers(ctx, tx, s.news(who, id, notification.Joined))
}

// admit adds a member to a club that tx holds. tooMany is the message for when they are in too many already.
func (s *Service) admit(ctx context.Context, tx *postgres.Tx, id, accountID int64, tooMany string) error {
	if err := requireRoom(ctx, tx, id, accountID, tooMany); err != nil {
		return err
	}
	if err := s.endRequest(ctx, tx, id, accountID); fault.UnlessGone(err) != nil {
		return err
	}
	if err := postgres.Exec(ctx, tx, `
		WITH forgiven AS (DELETE FROM club_removals WHERE club_id = $1 AND account_id = $2)
		INSERT INTO club_members (club_id, account_id, joined_at) VALUES ($1, $2, $3)`, id, accountID, s.now()); err != nil {
		return postgres.NotFound(err)
	}
	return s.events.Clubs.Publish(ctx, tx, []int64{accountID})
}

func requireRoom(ctx context.Context, tx *postgres.Tx, id, accountID int64, tooMany string) error {
	if err := postgres.Lock(ctx, tx, fmt.Sprint("clubs of ", accountID)); err != nil {
		return err
	}
	count, err := postgres.Row[struct{ Members, Clubs int }](ctx, tx, `
		SELECT (SELECT count(*) FROM club_members WHERE club_id = $1), (SELECT count(*) FROM club_members WHERE account_id = $2)
		FROM visible_accounts($2) WHERE id = $2`, id, accountID)
	switch {
	case count.Members >= MaxMembers:
		return fault.Limit("", "club.full", MaxMembers)
	case count.Clubs >= MaxPerPerson:
		return fault.Limit("", tooMany, MaxPerPerson)
	}
	return err
}

// Approve lets in someone who has asked to join a club that the viewer organises, and tells them.
func (s *Service) Approve(ctx context.Context, viewer account.Viewer, id int64, username string) (err error) {
	defer fault.Wrap(&err, "approve a request to join")
	return s.organiseOne(ctx, viewer, id, username, func(tx *postgres.Tx, other int64, theirs Standing) error {
		switch {
		case theirs.Member:
			return nil
		case !theirs.Asked:
			return fault.Field("", "club.no_request")
		}
		if err := s.admit(ctx, tx, id, other, "club.they_have_too_many"); err != nil {
			return err
		}
		news := s.news(viewer, id, notification.Approved)
		news.To, news.Actor = other, 0
		return s.parts.Notifications.Revise(ctx, tx, news)
	})
}

// EndRequest withdraws the viewer's own request to join, or declines another's to a club that they organise. Nobody is told.
func (s *Service) EndRequest(ctx context.Context, viewer account.Viewer, id int64, username string) (err error) {
	defer fault.Wrap(&err, "end a request to join")
	if viewer.Is(username) {
		return fault.UnlessGone(s.db.InTx(ctx, func(tx *postgres.Tx) error { return s.endRequest(ctx, tx, id, viewer.ID) }))
	}
	return s.organiseOne(ctx, viewer, id, username, func(tx *postgres.Tx, other int64, theirs Standing) error {
		if theirs.Member {
			return fault.Field("", "club.joined_meanwhile")
		}
		return fault.UnlessGone(s.endRequest(ctx, tx, id, other))
	})
}

func (s *Service) endRequest(ctx context.Context, tx *postgres.Tx, id, accountID int64) error {
	told, err := postgres.Value[[]int64](ctx, tx, `
		DELETE FROM club_requests WHERE club_id = $1 AND account_id = $2
		RETURNING ARRAY(SELECT account_id FROM club_members WHERE club_id = $1 AND organiser)`, id, accountID)
	if err != nil {
		return err
	}
	return s.events.Clubs.Publish(ctx, tx, told)
}

// endRequests is for a club that is no longer listed: those who asked could not open it to withdraw.
func (s *Service) endRequests(ctx context.Context, tx *postgres.Tx, id int64) error {
	if err := postgres.Exec(ctx, tx, `DELETE FROM club_requests WHERE club_id = $1`, id); err != nil {
		return err
	}
	return s.Changed(ctx, tx, id)
}

// SetMuted keeps the news of one of the viewer's clubs out of their inbox and off their lock screen, or lets it in again.
func (s *Service) SetMuted(ctx context.Context, viewer account.Viewer, id int64, muted bool) (err error) {
	defer fault.Wrap(&err, "mute a club")
	return postgres.ExecOne(ctx, s.db, `UPDATE club_members SET muted = $3 WHERE account_id = $1 AND club_id = $2 AND $2 = ANY(clubs_of($1))`, viewer.ID, id, muted)
}
