package progress

import (
	"context"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

type daysRow struct {
	Days []int32 // as plain numbers, which pgx reads much faster than dates
	Week []Slot
}

func (r daysRow) days() []day.Date {
	days := make([]day.Date, len(r.Days))
	for i, d := range r.Days {
		days[i] = day.Date(d)
	}
	return days
}

// selectOwnDays returns a row for each hobby, in order. The hobbies must be the viewer's own.
func selectOwnDays(ctx context.Context, db postgres.DB, hobbies []hobby.Hobby, week day.Date) ([]daysRow, error) {
	ids := make([]int64, len(hobbies))
	for i, h := range hobbies {
		ids[i] = h.ID
	}
	return postgres.Rows[daysRow](ctx, db, `
		SELECT ARRAY(SELECT day - date 'epoch' FROM records WHERE hobby_id = h.id ORDER BY day),
			(SELECT json_agg(json_build_object('Day', day, 'RecordID', id, 'Sticker', sticker))
				FROM records WHERE hobby_id = h.id AND day >= $2)
		FROM unnest($1::bigint[]) WITH ORDINALITY h (id, place)
		ORDER BY h.place`, ids, week)
}
