package club

import (
	"context"
	"fmt"
	"math"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// A page of a wall looks through so many records for each photo that it has room for, so a club with few photos costs no more.
const recordsPerPhoto = 30

const wallCursor = "%d_%d" // a record's day and its id

// WallQuery asks for some of a club's photos.
type WallQuery struct {
	Days   day.Range
	Before string // the Next of the page before; empty for the first
	Size   int    // how many records' photos
}

// AllDays is the Days of a whole wall.
var AllDays = day.Range{First: record.Earliest, Last: day.New(9999, 1, 1)}

// Wall is a page of a club's photos, the latest day first.
type Wall struct {
	Records []Pinned
	Next    string // empty on the last page
}

// Pinned is a record on a wall.
type Pinned struct {
	ID     int64
	Day    day.Date
	Author string // their name
	Photos []photo.Photo
}

// Wall returns a page of the photos of one of the viewer's clubs.
func (s *Service) Wall(ctx context.Context, viewer account.Viewer, id int64, q WallQuery) (wall Wall, err error) {
	defer fault.Wrap(&err, "read a club's photos")
	last, before := int64(q.Days.Last), int64(math.MaxInt64)
	if _, err := fmt.Sscanf(q.Before, wallCursor, &last, &before); q.Before != "" && err != nil {
		return wall, fault.ErrNotFound
	}
	// Of the shares that it walks, the last comes back even without a photo, to go on from.
	type row struct {
		Pinned
		Last bool
	}
	rows, err := postgres.Rows[row](ctx, s.db.Batched(), `
		SELECT s.record_id, s.day, coalesce(r.name, ''), r.photos, s.place = $6 FROM (
			SELECT record_id, day, row_number() OVER (ORDER BY day DESC, record_id DESC) AS place FROM club_records
			WHERE club_id = $2 AND $2 = ANY((SELECT clubs_of($1))::bigint[]) AND day >= $3 AND (day, record_id) < ($4, $5)
			ORDER BY day DESC, record_id DESC LIMIT $6) s
		LEFT JOIN LATERAL (
			SELECT (SELECT name FROM accounts WHERE id = r.account_id), `+photo.OfRecord+` AS photos FROM visible_records($1) r
			WHERE r.id = s.record_id AND EXISTS (SELECT FROM photos WHERE record_id = s.record_id) OFFSET 0) r ON true
		WHERE r.photos IS NOT NULL OR s.place = $6 ORDER BY s.day DESC, s.record_id DESC LIMIT $7`,
		viewer.ID, id, q.Days.First, day.Date(min(max(last, 0), int64(q.Days.Last))), before, q.Size*recordsPerPhoto, q.Size)
	if n := len(rows); n > 0 && (n == q.Size || rows[n-1].Last) {
		wall.Next = fmt.Sprintf(wallCursor, int(rows[n-1].Day), rows[n-1].ID)
	}
	for _, r := range rows {
		if r.Photos != nil {
			wall.Records = append(wall.Records, r.Pinned)
		}
	}
	return wall, err
}
