package record

import (
	"context"

	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// shareable is SQL for those of the clubs $12 that the day $3 of the hobby $2 may be shared with: those of its author $1
// that are open, and have not taken it out. It keeps the clubs $13, which it has, and holds the memberships of the rest.
const shareable = `(
	SELECT array_agg(id ORDER BY id) FROM (
		SELECT unnest(string_to_array($13, ',')::bigint[]) UNION ALL SELECT * FROM (
			SELECT club_id FROM club_members m
			WHERE account_id = $1 AND $12 <> '' AND club_id = ANY(string_to_array($12, ',')::bigint[])
				AND NOT (SELECT closed FROM clubs WHERE id = m.club_id)
				AND NOT EXISTS (SELECT FROM club_exclusions WHERE hobby_id = $2 AND day = $3 AND club_id = m.club_id)
			FOR KEY SHARE) added) shared (id))`

// checkShares refuses a club that the person picked, and that the record could not be shared with.
// One that came from the hobby is passed over.
func (w *dayWrite) checkShares(wanted, written hobby.Clubs) error {
	if wanted.Without(w.was.Clubs).Without(written) != "" {
		return fault.Field("clubs", "record.not_that_club")
	}
	return nil
}

// TakeOut ends a record's share with a club for good, and tells its author. One that is out already stays so.
// The caller has checked that an organiser asks.
func (s *Service) TakeOut(ctx context.Context, tx *postgres.Tx, club, id int64) (err error) {
	defer fault.Wrap(&err, "take a record out of a club")
	author, err := postgres.Value[int64](ctx, tx, `
		WITH taken AS (UPDATE records SET clubs = nullif(array_remove(clubs, $1), '{}') WHERE id = $2 AND $1 = ANY(clubs) RETURNING *),
		excluded AS (INSERT INTO club_exclusions SELECT hobby_id, day, $1 FROM taken ON CONFLICT DO NOTHING)
		SELECT account_id FROM taken`, club, id)
	if err != nil {
		return fault.UnlessGone(err)
	}
	if err := s.publishUnshared(ctx, tx, author, []int64{id}); err != nil {
		return err
	}
	return s.notifications.Revise(ctx, tx, notification.Event{To: author, Kind: notification.ClubWord, Reason: notification.TakenOut, Club: club, Record: id})
}

// Withdraw ends all of an author's shares with a club.
func (s *Service) Withdraw(ctx context.Context, tx *postgres.Tx, club, author int64) (err error) {
	defer fault.Wrap(&err, "withdraw records from a club")
	ids, err := postgres.Values[int64](ctx, tx, `
		UPDATE records SET clubs = nullif(array_remove(clubs, $1), '{}') WHERE account_id = $2 AND $1 = ANY(clubs) RETURNING id`, club, author)
	if err != nil {
		return err
	}
	return s.publishUnshared(ctx, tx, author, ids)
}

// leaveClubs ends every share of the records that a Bulk picks.
func (s *Service) leaveClubs(ctx context.Context, tx *postgres.Tx, owner, hobbyID int64, b Bulk) error {
	ids, err := postgres.Values[int64](ctx, tx, `
		UPDATE records SET clubs = NULL
		WHERE hobby_id = $1 AND clubs IS NOT NULL AND $5::bool IS NOT FALSE AND audience::text = ANY($2) AND day BETWEEN coalesce($3, day) AND coalesce($4, day)
		RETURNING id`, hobbyID, b.From, b.First, b.Last, b.InClubs)
	if err != nil {
		return err
	}
	return s.publishUnshared(ctx, tx, owner, ids)
}

func (s *Service) publishUnshared(ctx context.Context, tx *postgres.Tx, author int64, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	return s.events.Records.Publish(ctx, tx, event.Records{Account: author, IDs: ids, Visibility: true})
}
