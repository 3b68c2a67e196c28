package progress

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// ownHobby is one of the viewer's hobbies, with what its tile is derived from.
type ownHobby struct {
	hobby  hobby.Hobby
	days   day.List
	lately []record.Record // from six days ago, without their notes
	memory *Memory         // nil if the day a year ago has no record

	celebrated int // the latest milestone that has had its moment
}

// which chooses among the viewer's hobbies. The zero value takes those that are active or have a memory.
type which struct {
	id       *int64 // only this one
	archived bool   // all of them
}

func selectOwn(ctx context.Context, db postgres.DB, viewer account.Viewer, today day.Date, w which) ([]ownHobby, error) {
	return postgres.Collect(ctx, db, scanOwn, `
		SELECT `+hobby.Columns+`,
			`+day.ListSQL(`records WHERE hobby_id = h.id`)+`,
			lately.*,
			(SELECT json_build_object('RecordID', id, 'Sticker', sticker, 'Text', left(coalesce(nullif(note, ''), activity), 1000))
				FROM records WHERE hobby_id = h.id AND day = $5),
			coalesce((SELECT stickers FROM moments WHERE hobby_id = h.id), 0)
		FROM hobbies h, LATERAL (
			SELECT array_agg(ARRAY[id, array_position($4::text[], sticker) - 1, sticker_assumed::int, minutes, amount]), array_agg(activity)
			FROM (SELECT * FROM records WHERE hobby_id = h.id AND day >= $3 ORDER BY day) r) lately
		WHERE h.account_id = (SELECT id FROM visible_accounts($1) WHERE id = $1)
			AND coalesce(h.id = $2, NOT h.archived OR $6 OR (SELECT true FROM records WHERE hobby_id = h.id AND day = $5))
		ORDER BY h.position, h.id`, viewer.ID, w.id, today-6, record.Stickers, today.YearAgo(), w.archived)
}

func scanOwn(row pgx.CollectableRow) (own ownHobby, err error) {
	const each = 5
	var figures []int64 // an id, a face, whether that is assumed, minutes and an amount for each of the last days
	var activities []string
	if own.hobby, err = hobby.Scan(row, &own.days, &figures, &activities, &own.memory, &own.celebrated); err != nil {
		return own, err
	}
	own.lately = make([]record.Record, len(activities))
	for i, d := range own.days[len(own.days)-len(activities):] {
		r := figures[each*i:]
		own.lately[i] = record.Record{
			ID: r[0], Day: d, Activity: activities[i], Sticker: record.Stickers[r[1]], StickerAssumed: r[2] != 0, Minutes: int(r[3]), Amount: amount.Amount(r[4]),
		}
	}
	return own, nil
}

// selectSlots reads arrays, which for years of records is several times faster than rows.
func selectSlots(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) ([]Slot, error) {
	var days, minutes, amounts, faces []int32
	var ids []int64
	err := db.QueryRow(ctx, `
		SELECT array_agg(day - date 'epoch'), array_agg(id), array_agg(minutes), array_agg(amount), array_agg(array_position($4::text[], sticker) - 1)
		FROM (SELECT * FROM visible_records_of($1, $2) WHERE hobby_id = $3 ORDER BY day) r`,
		viewer, h.AccountID, h.ID, record.Stickers).Scan(&days, &ids, &minutes, &amounts, &faces)
	slots := make([]Slot, len(faces))
	for i := range slots {
		slots[i] = Slot{Day: day.Date(days[i]), RecordID: ids[i], Minutes: int(minutes[i]), Amount: amount.Amount(amounts[i]), Sticker: record.Stickers[faces[i]]}
	}
	return slots, err
}

// stretch is the stickers that make up the card for so many Days. They are counted back from a hobby's latest, so recent cards read few records.
type stretch struct {
	Hobby int64 `json:"hobby"`
	Days  int   `json:"days"`
	After int   `json:"after"`
	UpTo  int   `json:"up_to"`
}

// selectCards gives as each card's minutes and amount those of the records since it was earned.
func selectCards(ctx context.Context, db postgres.DB, viewer int64, wanted []stretch) ([]HobbyCard, error) {
	return postgres.Rows[HobbyCard](ctx, db, `
		WITH wanted AS (SELECT * FROM json_to_recordset($2) AS w (hobby bigint, days int, after int, up_to int))
		SELECT h.id, h.name, h.colour, c.earned, c.days, c.minutes, c.amount, h.unit, coalesce(c.favourite, ''),
			coalesce((SELECT `+photo.JSON+` FROM photos p WHERE p.record_id = ANY(c.records) ORDER BY array_position(c.records, p.record_id), p.id LIMIT 1), '{}')
		FROM visible_hobbies($1) h, LATERAL (
			SELECT w.days, max(day) AS earned, min(minutes) AS minutes, min(amount) AS amount,
				mode() WITHIN GROUP (ORDER BY nullif(activity, '')) AS favourite, array_agg(id ORDER BY day DESC) AS records
			FROM (
				SELECT id, day, activity, row_number() OVER back AS place, sum(minutes) OVER back - minutes AS minutes, sum(amount) OVER back - amount AS amount
				FROM (
					SELECT * FROM visible_records_of($1, h.account_id) WHERE hobby_id = h.id
					ORDER BY day DESC LIMIT (SELECT max(up_to) FROM wanted WHERE hobby = h.id)) latest
				WINDOW back AS (ORDER BY day DESC ROWS UNBOUNDED PRECEDING)) numbered
			JOIN wanted w ON w.hobby = h.id AND place > w.after AND place <= w.up_to
			GROUP BY w.days) c
		WHERE h.id = ANY(ARRAY(SELECT hobby FROM wanted))
		ORDER BY c.earned DESC, h.id`, viewer, wanted)
}

func selectDays(ctx context.Context, db postgres.DB, hobbyID int64) ([]day.Date, error) {
	return postgres.Values[day.Date](ctx, db, `SELECT day FROM records WHERE hobby_id = $1 ORDER BY day`, hobbyID)
}

// Bests returns the best streaks that were kept for a hobby, which History.Best takes.
func Bests(ctx context.Context, db postgres.DB, hobbyID int64) ([]Run, error) {
	return postgres.Rows[Run](ctx, db, `SELECT span, length, first_day, last_day, records FROM best_streaks WHERE hobby_id = $1`, hobbyID)
}

func upsertBest(ctx context.Context, db postgres.DB, hobbyID int64, run Run) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		INSERT INTO best_streaks VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (hobby_id, span) DO UPDATE SET length = $3, first_day = $4, last_day = $5, records = $6`,
		hobbyID, run.Span, run.Length, run.First, run.Last, run.Records))
}

// Celebrate notes that a hobby's nth sticker has had its moment. It reports false if that or a later one already had.
func Celebrate(ctx context.Context, db postgres.DB, hobbyID int64, n int) (bool, error) {
	return postgres.Value[bool](ctx, db, `
		WITH noted AS (
			INSERT INTO moments AS m SELECT id, $2 FROM hobbies WHERE id = $1 AND $2 > 0 FOR KEY SHARE
			ON CONFLICT (hobby_id) DO UPDATE SET stickers = $2 WHERE m.stickers < $2 RETURNING 1)
		SELECT EXISTS (TABLE noted)`, hobbyID, n)
}

type totalRow struct {
	Stickers, Minutes int
	Amount            amount.Amount
}

// selectTotals returns a row for each hobby, in order.
func selectTotals(ctx context.Context, db postgres.DB, viewer int64, hobbies []int64) ([]totalRow, error) {
	return postgres.Rows[totalRow](ctx, db, `
		SELECT total.* FROM unnest($2::bigint[]) WITH ORDINALITY wanted (id, place) LEFT JOIN hobbies h USING (id),
			LATERAL (SELECT count(*), coalesce(sum(minutes), 0), coalesce(sum(amount), 0) FROM visible_records_of($1, h.account_id) WHERE hobby_id = h.id) total
		ORDER BY place`, viewer, hobbies)
}
