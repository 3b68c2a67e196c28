package progress

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

type daysRow struct {
	Days []int32 // as plain numbers, which pgx reads much faster than dates
	// These cover only the end of Days, from the start of this week.
	IDs      []int64
	Stickers []string
}

func (r daysRow) week() []Slot {
	slots, days := make([]Slot, len(r.IDs)), r.Days[len(r.Days)-len(r.IDs):]
	for i, id := range r.IDs {
		slots[i] = Slot{Day: day.Date(days[i]), RecordID: id, Sticker: record.Sticker(r.Stickers[i])}
	}
	return slots
}

func (r daysRow) days() []day.Date {
	days := make([]day.Date, len(r.Days))
	for i, d := range r.Days {
		days[i] = day.Date(d)
	}
	return days
}

// selectOwnDays returns a row for each hobby, in order. The hobbies must be the viewer's own.
func selectOwnDays(ctx context.Context, db *postgres.Batcher, hobbies []hobby.Hobby, week day.Date) ([]daysRow, error) {
	return postgres.Batched(ctx, db, pgx.RowToStructByPos[daysRow], `
		SELECT ARRAY(SELECT day - date 'epoch' FROM records WHERE hobby_id = h.id ORDER BY day),
			week.*
		FROM unnest($1::bigint[]) WITH ORDINALITY h (id, place), LATERAL (
			SELECT array_agg(id ORDER BY day), array_agg(sticker ORDER BY day) FROM records WHERE hobby_id = h.id AND day >= $2) week
		ORDER BY h.place`, idsOf(hobbies), week)
}

// selectSlots reads arrays, which for years of records is several times faster than rows.
func selectSlots(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) ([]Slot, error) {
	var days, minutes, faces []int32
	var ids []int64
	err := db.QueryRow(ctx, `
		SELECT array_agg(day - date 'epoch'), array_agg(id), array_agg(minutes), array_agg(array_position($4::text[], sticker) - 1)
		FROM (SELECT * FROM visible_records($1) WHERE account_id = $2 AND hobby_id = $3 ORDER BY day) r`,
		viewer, h.AccountID, h.ID, record.Stickers).Scan(&days, &ids, &minutes, &faces)
	slots := make([]Slot, len(faces))
	for i := range slots {
		slots[i] = Slot{Day: day.Date(days[i]), RecordID: ids[i], Minutes: int(minutes[i]), Sticker: record.Stickers[faces[i]]}
	}
	return slots, err
}

func selectCards(ctx context.Context, db postgres.DB, viewer int64, hobbies []int64, beforeDays int) ([]HobbyCard, error) {
	return postgres.Rows[HobbyCard](ctx, db, `
		SELECT h.id, h.name, h.colour, c.earned, c.number * h.goal_days, c.minutes, coalesce(c.favourite, ''),
			coalesce((SELECT p.id FROM photos p WHERE p.record_id = ANY(c.records) ORDER BY array_position(c.records, p.record_id), p.id LIMIT 1), 0)
		FROM visible_hobbies($1) h, LATERAL (
			SELECT number, max(day) AS earned, sum(sum(minutes)) OVER (ORDER BY number)::bigint AS minutes,
				mode() WITHIN GROUP (ORDER BY nullif(activity, '')) AS favourite, array_agg(id ORDER BY day DESC) AS records
			FROM (
				SELECT id, day, minutes, activity, (row_number() OVER (ORDER BY day) - 1) / nullif(h.goal_days, 0) + 1 AS number
				FROM visible_records($1) WHERE account_id = h.account_id AND hobby_id = h.id) numbered
			GROUP BY number HAVING count(*) = h.goal_days AND ($4::bigint <= 0 OR number * h.goal_days < $4)
			ORDER BY number DESC LIMIT $3) c
		WHERE h.id = ANY($2)
		ORDER BY c.earned DESC, h.id`, viewer, hobbies, cardsPerHobby, beforeDays)
}

type totalRow struct{ Stickers, Minutes int }

// selectTotals returns a row for each hobby, in order.
func selectTotals(ctx context.Context, db postgres.DB, viewer int64, hobbies []int64) ([]totalRow, error) {
	return postgres.Rows[totalRow](ctx, db, `
		SELECT total.* FROM unnest($2::bigint[]) WITH ORDINALITY h (id, place),
			LATERAL (SELECT count(*), coalesce(sum(minutes), 0) FROM visible_records($1) WHERE hobby_id = h.id) total
		ORDER BY h.place`, viewer, hobbies)
}
