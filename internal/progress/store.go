package progress

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// ownHobby is one of the viewer's hobbies, with what its tile is derived from.
type ownHobby struct {
	hobby hobby.Hobby
	days  []day.Date
	week  []Slot // the records from the start of this week
}

// selectOwn reads the viewer's hobby with the id, or with none those that are not archived.
// Its arrays hold plain numbers, which pgx reads much faster than dates.
func selectOwn(ctx context.Context, db *postgres.Batcher, viewer int64, id *int64, week day.Date) ([]ownHobby, error) {
	return postgres.Batched(ctx, db, scanOwn, `
		SELECT `+hobby.Columns+`,
			ARRAY(SELECT day - date 'epoch' FROM records WHERE hobby_id = h.id ORDER BY day),
			ARRAY(SELECT ARRAY[id, array_position($4::text[], sticker) - 1] FROM records WHERE hobby_id = h.id AND day >= $3 ORDER BY day)
		FROM hobbies h
		WHERE h.account_id = (SELECT id FROM visible_accounts($1) WHERE id = $1) AND coalesce(h.id = $2, NOT h.archived)
		ORDER BY h.position, h.id`, viewer, id, week, record.Stickers)
}

func scanOwn(row pgx.CollectableRow) (own ownHobby, err error) {
	var days []int32
	var week []int64 // an id and a face for each of the last days
	if own.hobby, err = hobby.Scan(row, &days, &week); err != nil {
		return own, err
	}
	own.days, own.week = make([]day.Date, len(days)), make([]Slot, len(week)/2)
	for i, d := range days {
		own.days[i] = day.Date(d)
	}
	for i, d := range own.days[len(days)-len(own.week):] {
		own.week[i] = Slot{Day: d, RecordID: week[2*i], Sticker: record.Stickers[week[2*i+1]]}
	}
	return own, nil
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
