package record

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Shared is how many of a hobby's records have each audience.
type Shared struct {
	Public, Friends, Private int // The last are seen by nobody else.
	ClubsOnly                int
	InClubs                  int // whatever their audience
}

// With returns how many have an audience.
func (s Shared) With(audience hobby.Audience) int {
	return map[hobby.Audience]int{hobby.Private: s.Private, hobby.Friends: s.Friends, hobby.Public: s.Public}[audience]
}

// Beyond returns how many reach further than an audience.
func (s Shared) Beyond(audience hobby.Audience) int {
	return map[hobby.Audience]int{hobby.Private: s.Public + s.Friends, hobby.Friends: s.Public}[audience]
}

// Shared counts the records of one of the viewer's hobbies.
func (s *Service) Shared(ctx context.Context, viewer account.Viewer, hobbyID int64) (_ Shared, err error) {
	defer fault.Wrap(&err, "count shared records")
	return postgres.Row[Shared](ctx, s.db, `
		SELECT count(*) FILTER (WHERE audience = 'public'), count(*) FILTER (WHERE audience = 'friends'),
			count(*) FILTER (WHERE audience = 'private' AND clubs IS NULL), count(clubs) FILTER (WHERE audience = 'private'), count(clubs)
		FROM records WHERE account_id = $1 AND hobby_id = $2`, viewer.ID, hobbyID)
}

// Bulk gives many of a hobby's records one audience.
type Bulk struct {
	To          hobby.Audience
	From        []hobby.Audience // Only the records that have one of these change.
	InClubs     *bool            // if set, only those that are shared with a club, or only those that are not
	First, Last *day.Date        // nil for no bound
	Widens      int              // how many records the person has agreed to show to more people
}

// WidenQuestion is the message of a Bulk that would show another number of records than was agreed. The fault's N is how many.
const WidenQuestion = "bulk.question"

func (b Bulk) check() error {
	for _, audience := range b.From {
		if err := fault.OneOf("from", &audience, hobby.Audiences); err != nil {
			return err
		}
	}
	if b.First != nil && b.Last != nil && *b.Last < *b.First {
		return fault.Field("last", "pause.backwards")
	}
	return fault.OneOf("audience", &b.To, hobby.Audiences)
}

// SetAudiences applies a Bulk to one of the viewer's hobbies. Nobody is told, and no record moves up in a feed.
// Private also ends their shares with clubs.
func (s *Service) SetAudiences(ctx context.Context, viewer account.Viewer, hobbyID int64, b Bulk) (err error) {
	defer fault.Wrap(&err, "change the audience of records")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if _, err := hobby.Hold(ctx, tx, viewer, hobbyID); err != nil {
			return err
		}
		if err := b.check(); err != nil {
			return err
		}
		dated, err := postgres.Value[bool](ctx, tx, `
			SELECT EXISTS (SELECT FROM records WHERE hobby_id = $1 AND day BETWEEN coalesce($2, day) AND coalesce($3, day))`, hobbyID, b.First, b.Last)
		if err != nil || !dated {
			return cmp.Or(err, fault.Field("", "bulk.no_records"))
		}
		if b.To == hobby.Private {
			if err := s.leaveClubs(ctx, tx, viewer.ID, hobbyID, b); err != nil {
				return err
			}
		}
		return s.setAudience(ctx, tx, viewer.ID, hobbyID, b)
	})
}

// setAudience counts what it has widened afterwards, so that a record that was written meanwhile is counted too.
// The audience enum's order is from the widest.
func (s *Service) setAudience(ctx context.Context, tx *postgres.Tx, owner, hobbyID int64, b Bulk) error {
	var changed affected
	var widened int
	err := tx.QueryRow(ctx, `
		WITH was AS (
			SELECT id, audience FROM records
			WHERE hobby_id = $1 AND audience <> $2 AND audience::text = ANY($3) AND day BETWEEN coalesce($4, day) AND coalesce($5, day)
				AND coalesce($6 = (clubs IS NOT NULL), true)
			ORDER BY day FOR NO KEY UPDATE),
		changed AS (UPDATE records SET audience = $2, widest = nullif(least(widest, audience, $2), $2) WHERE id IN (SELECT id FROM was))
		SELECT array_agg(id), bool_or('public' IN (audience, $2)) IS TRUE, count(*) FILTER (WHERE audience > $2) FROM was`,
		hobbyID, b.To, b.From, b.First, b.Last, b.InClubs).Scan(&changed.IDs, &changed.Public, &widened)
	switch {
	case err != nil || len(changed.IDs) == 0:
		return err
	case widened > 0 && widened != b.Widens:
		return &fault.Error{Kind: fault.Invalid, Field: "widens", Message: WidenQuestion, Mentions: fault.Mentions{N: widened}}
	}
	return s.events.Records.Publish(ctx, tx, changed.event(owner))
}
