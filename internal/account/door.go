package account

import (
	"context"
	"crypto/rand"

	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Door is how someone comes to sign up. The zero Door is open.
type Door struct {
	Policy     string // the site's setting: "open", "invite" or "closed"
	Invitation string // the token that they bring, if any
}

// InvitationPath returns the local address of a new link that lets one person sign up.
func (s *Service) InvitationPath(ctx context.Context) (_ string, err error) {
	defer fault.Wrap(&err, "make an invitation")
	token := rand.Text()
	return "/signup?invitation=" + token, insertInvitation(ctx, s.db, tokenHash(token), s.now())
}

// CheckDoor refuses someone who may not sign up, without using their invitation.
func (s *Service) CheckDoor(ctx context.Context, door Door) (err error) {
	defer fault.Wrap(&err, "check an invitation")
	return s.checkDoor(ctx, s.db, door)
}

func (s *Service) checkDoor(ctx context.Context, db postgres.DB, door Door) error {
	switch door.Policy {
	case "closed":
		return &fault.Error{Kind: fault.Forbidden, Message: "account.sign_up_closed"}
	case "invite":
		err := requireInvitation(ctx, db, door.Invitation, s.now())
		if fault.Is(err, fault.NotFound) {
			return &fault.Error{Kind: fault.Forbidden, Message: "account.invitation_needed"}
		}
		return err
	}
	return nil
}

// useInvitation uses up one of the site's own invitations. Any other may be a club's, which its subscriber knows.
func (s *Service) useInvitation(ctx context.Context, tx *postgres.Tx, door Door, id int64) error {
	if door.Invitation == "" {
		return nil
	}
	if err := deleteInvitation(ctx, tx, tokenHash(door.Invitation)); !fault.Is(err, fault.NotFound) {
		return err
	}
	return s.events.SignUp.Publish(ctx, tx, event.SignUp{Account: id, Invitation: door.Invitation, Needed: door.Policy == "invite"})
}
