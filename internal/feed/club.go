package feed

import (
	"cmp"
	"context"
	"math"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// ClubPage is a page of a club's feed, the latest to be shared first.
type ClubPage struct {
	Cards []card.Card
	Next  int64 // what the next page comes before; 0 on the last
}

// OfClub returns a page of the records that are shared with one of the viewer's clubs. The first is before 0.
// With a day, it has only that day's.
func (s *Service) OfClub(ctx context.Context, viewer account.Viewer, clubID int64, d *day.Date, before int64) (page ClubPage, err error) {
	defer fault.Wrap(&err, "read a club's feed")
	// These are apart so that each has its own plan: one walks the feed, and the other sorts a day.
	ofDay := `$5::date IS NULL`
	if d != nil {
		ofDay = `record_id = ANY(ARRAY(SELECT record_id FROM club_records WHERE club_id = $2 AND day = $5))`
	}
	shares, err := postgres.Rows[struct{ ID, RecordID, Digest int64 }](ctx, s.db.Batched(), `
		SELECT * FROM (
			SELECT id, record_id, (SELECT `+record.Digest+` FROM visible_records($1) r WHERE id = s.record_id) AS digest FROM club_records s
			WHERE club_id = $2 AND $2 = ANY((SELECT clubs_of($1))::bigint[]) AND id < $3 AND `+ofDay+` ORDER BY id DESC OFFSET 0) seen
		WHERE digest IS NOT NULL ORDER BY id DESC LIMIT $4`,
		viewer.ID, clubID, cmp.Or(before, math.MaxInt64), PageSize+1, d)
	if err != nil {
		return page, err
	}
	if len(shares) > PageSize {
		shares, page.Next = shares[:PageSize], shares[PageSize-1].ID
	}
	admitted := make([]record.Admitted, len(shares))
	for i, share := range shares {
		admitted[i] = record.Admitted{ID: share.RecordID, Digest: share.Digest}
	}
	page.Cards, err = s.from.Cards.Admitted(ctx, viewer, admitted)
	return page, err
}
