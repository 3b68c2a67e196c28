package club

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Link has the new records of one of the viewer's hobbies shared with one of their clubs. Those that it has stay as they are.
func (s *Service) Link(ctx context.Context, viewer account.Viewer, id, hobbyID int64) (err error) {
	defer fault.Wrap(&err, "link a hobby to a club")
	return s.change(ctx, viewer, id, func(tx *postgres.Tx, c Club) error {
		if !c.Member {
			return fault.ErrNotFound
		}
		return hobby.Link(ctx, tx, viewer.ID, hobbyID, id)
	})
}

// LinkNew is Link for a hobby that it starts, and that nobody outside the club sees. It returns the hobby's id.
func (s *Service) LinkNew(ctx context.Context, viewer account.Viewer, id int64, name string) (hobbyID int64, err error) {
	defer fault.Wrap(&err, "start a hobby for a club")
	if _, err := s.AsMember(ctx, viewer, id); err != nil {
		return 0, err
	}
	if err := cmp.Or(text.Line("name", &name, hobby.MaxName), text.Required("name", &name)); err != nil {
		return 0, err
	}
	if hobbyID, err = s.parts.Hobbies.Create(ctx, viewer, hobby.Change{Name: &name}); err != nil {
		return 0, err
	}
	return hobbyID, s.Link(ctx, viewer, id, hobbyID)
}

// Unlink undoes Link. The records that have been shared stay so.
func (s *Service) Unlink(ctx context.Context, viewer account.Viewer, id, hobbyID int64) (err error) {
	defer fault.Wrap(&err, "unlink a hobby from a club")
	return hobby.Unlink(ctx, s.db, viewer.ID, hobbyID, id)
}

// Choice is one of the viewer's clubs, as a place to share a record.
type Choice struct {
	ID        int64
	Name      string
	Organiser bool // The viewer is one.
	Closed    bool
	TakenOut  bool // of this day of this hobby
	Holds     bool // That day's record is shared with it.
}

// Choices lists the viewer's clubs for a day of a hobby.
func (s *Service) Choices(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date) (_ []Choice, err error) {
	defer fault.Wrap(&err, "list the clubs to share with")
	return postgres.Rows[Choice](ctx, s.db, `
		SELECT c.id, c.name, m.organiser, c.closed, EXISTS (SELECT FROM club_exclusions WHERE hobby_id = $2 AND day = $3 AND club_id = c.id),
			EXISTS (SELECT FROM records WHERE account_id = $1 AND hobby_id = $2 AND day = $3 AND c.id = ANY(clubs))
		FROM club_members m JOIN clubs c ON c.id = m.club_id WHERE m.account_id = $1 ORDER BY m.id`, viewer.ID, hobbyID, d)
}

// LinkedTo lists the clubs that one of the viewer's hobbies is linked to.
func (s *Service) LinkedTo(ctx context.Context, viewer account.Viewer, h hobby.Hobby) ([]Choice, error) {
	if h.Clubs == "" {
		return nil, nil
	}
	all, err := s.Choices(ctx, viewer, 0, 0)
	return slices.DeleteFunc(all, func(c Choice) bool { return c.Closed || !h.Clubs.Has(c.ID) }), err
}

// Shares is the clubs that a record is shared with.
type Shares struct {
	Known  []Choice // the viewer's
	Others bool     // Clubs that the viewer is not in read it too, and its comments.
}

// Set returns the ids of the viewer's.
func (s Shares) Set() hobby.Clubs {
	var ids []int64
	for _, c := range s.Known {
		ids = append(ids, c.ID)
	}
	return hobby.ClubsOf(ids...)
}

// SharedWith returns a record's clubs. The caller has checked that the viewer may see it.
func (s *Service) SharedWith(ctx context.Context, viewer account.Viewer, recordID int64) (shares Shares, err error) {
	defer fault.Wrap(&err, "list a record's clubs")
	all, err := postgres.Rows[Choice](ctx, s.db, `
		SELECT coalesce(m.club_id, 0), c.name, m.organiser IS TRUE AND NOT c.closed, c.closed, false, true
		FROM clubs c LEFT JOIN club_members m ON m.club_id = c.id AND m.account_id = $1
		WHERE c.id = ANY((SELECT clubs FROM records WHERE id = $2)::bigint[]) ORDER BY m.id`, viewer.ID, recordID)
	shares.Known = slices.DeleteFunc(all, func(c Choice) bool { return c.ID == 0 })
	shares.Others = len(shares.Known) < len(all)
	return shares, err
}
