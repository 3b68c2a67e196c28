package admin

import (
	"context"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// SetClosed closes a club, or opens it again.
func (s *Service) SetClosed(ctx context.Context, by account.Viewer, id int64, closed bool) (err error) {
	defer fault.Wrap(&err, "close or reopen a club")
	entry := auditEntry{action: either(closed, CloseClub, OpenClub), subject: strconv.FormatInt(id, 10)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) { return s.parts.Clubs.SetClosed(ctx, tx, id, closed) })
}

// SetBringsPeople lets a club's link be an invitation to the site, or ends that.
func (s *Service) SetBringsPeople(ctx context.Context, by account.Viewer, id int64, may bool) (err error) {
	defer fault.Wrap(&err, "let a club bring people in")
	entry := auditEntry{action: either(may, LetBring, StopBring), subject: strconv.FormatInt(id, 10)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) { return club.SetBringsPeople(ctx, tx, id, may) })
}
