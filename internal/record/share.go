package record

import (
	"cmp"
	"context"

	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// share has the day's record shared with some clubs and no others, and reports whether that changed anything.
// A club that takes no more of it is passed over if it came from the hobby, and refused if the person picked it.
func (w *dayWrite) share(ctx context.Context, tx *postgres.Tx, clubs hobby.Clubs) (changed bool, err error) {
	var had hobby.Clubs
	if w.was.ID != 0 {
		had = w.was.Clubs
	}
	if ended := had.Without(clubs); ended != "" {
		if err := postgres.Exec(ctx, tx, `DELETE FROM club_records WHERE record_id = $1 AND club_id = ANY($2)`, w.id, ended.IDs()); err != nil {
			return false, err
		}
	}
	if clubs.Without(had) == "" {
		return had != clubs, nil
	}
	added, err := insertShares(ctx, tx, w.id, clubs.Without(had))
	refused := clubs.Without(w.was.Clubs)
	for _, share := range added {
		if refused = refused.Without(hobby.ClubsOf(share.Club)); err == nil && share.News && w.day == w.today {
			err = w.notifications.AnnounceToClub(ctx, tx, notification.Event{
				Club: share.Club, Reason: notification.Shared, Actor: w.hobby.AccountID, Record: w.id, Day: w.day,
			})
		}
	}
	if refused != "" {
		err = cmp.Or(err, fault.Field("clubs", "record.not_that_club"))
	}
	return true, err
}

type newShare struct {
	Club int64
	News bool // It is among the first of the club's day.
}

// insertShares leaves out a club that the author is not in, or whose organisers have taken the day out.
func insertShares(ctx context.Context, tx *postgres.Tx, id int64, clubs hobby.Clubs) ([]newShare, error) {
	return postgres.Rows[newShare](ctx, tx, `
		INSERT INTO club_records AS s (record_id, club_id, account_id, day, hidden)
		SELECT r.id, club, r.account_id, r.day, r.hidden FROM records r, unnest($2::bigint[]) club
		WHERE r.id = $1 AND club = ANY(clubs_of(r.account_id))
			AND NOT EXISTS (SELECT FROM club_exclusions WHERE hobby_id = r.hobby_id AND day = r.day AND club_id = club)
		RETURNING club_id, NOT EXISTS (SELECT FROM club_records WHERE club_id = s.club_id AND day = s.day OFFSET $3)`,
		id, clubs.IDs(), notification.MostSharedADay-1)
}

// TakeOut ends a record's share with a club for good, and tells its author. One that is out already stays so.
// The caller has checked that an organiser asks.
func (s *Service) TakeOut(ctx context.Context, tx *postgres.Tx, club, id int64) (err error) {
	defer fault.Wrap(&err, "take a record out of a club")
	author, err := postgres.Value[int64](ctx, tx, `
		WITH held AS (SELECT * FROM records WHERE id = $2 AND $1 = ANY(clubs) FOR NO KEY UPDATE),
		excluded AS (INSERT INTO club_exclusions SELECT hobby_id, day, $1 FROM held ON CONFLICT DO NOTHING)
		SELECT account_id FROM held`, club, id)
	if err != nil {
		return fault.UnlessGone(err)
	}
	if err := s.unshare(ctx, tx, author, club, []int64{id}); err != nil {
		return err
	}
	return s.notifications.Revise(ctx, tx, notification.Event{To: author, Kind: notification.ClubWord, Reason: notification.TakenOut, Club: club, Record: id})
}

// Withdraw ends all of an author's shares with a club.
func (s *Service) Withdraw(ctx context.Context, tx *postgres.Tx, club, author int64) (err error) {
	defer fault.Wrap(&err, "withdraw records from a club")
	ids, err := postgres.Values[int64](ctx, tx, `
		SELECT id FROM records WHERE id IN (SELECT record_id FROM club_records WHERE club_id = $1 AND account_id = $2)
		ORDER BY hobby_id, day FOR NO KEY UPDATE`, club, author)
	if err != nil {
		return err
	}
	return s.unshare(ctx, tx, author, club, ids)
}

// leaveClubs ends every share of the records that a Bulk picks.
func (s *Service) leaveClubs(ctx context.Context, tx *postgres.Tx, owner, hobbyID int64, b Bulk) error {
	ids, err := postgres.Values[int64](ctx, tx, `
		SELECT id FROM records
		WHERE hobby_id = $1 AND clubs IS NOT NULL AND audience::text = ANY($2) AND day BETWEEN coalesce($3, day) AND coalesce($4, day)
		ORDER BY day FOR NO KEY UPDATE`, hobbyID, b.From, b.First, b.Last)
	if err != nil {
		return err
	}
	return s.unshare(ctx, tx, owner, anyClub, ids)
}

const anyClub = 0

// unshare ends the shares of some of an author's records with a club. tx holds the records, as every write of shares
// does first, so that no two wait for each other.
func (s *Service) unshare(ctx context.Context, tx *postgres.Tx, author, club int64, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if err := postgres.Exec(ctx, tx, `DELETE FROM club_records WHERE record_id = ANY($1) AND $2::bigint IN (0, club_id)`, ids, club); err != nil {
		return err
	}
	return s.events.Records.Publish(ctx, tx, event.Records{Account: author, IDs: ids, Visibility: true})
}
