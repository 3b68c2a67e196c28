package record

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// Columns is SQL for the record r. Record.ScanTargets says where they go.
const Columns = `r.id, r.hobby_id, r.day, r.note, r.activity, r.sticker, r.minutes, r.amount, r.audience, r.created_at, r.sticker_assumed`

// ScanTargets returns what to scan Columns into.
func (r *Record) ScanTargets() []any {
	return []any{&r.ID, &r.HobbyID, &r.Day, &r.Note, &r.Activity, &r.Sticker, &r.Minutes, &r.Amount, &r.Audience, &r.CreatedAt, &r.StickerAssumed}
}

// Digest is SQL for a number that changes with the record r. It is PostgreSQL's own hash of a row, and is never stored.
const Digest = `hash_record_extended((r.note, r.activity, r.sticker, r.minutes, r.amount, r.audience), 0)`

// SharedAt is SQL for when the record r first reached the widest audience that it has had, spelled as the feeds' indexes have it.
const SharedAt = `coalesce(r.shared_at, r.created_at)`

// ownColumns adds to Columns what only the author may know.
const ownColumns = Columns + `, coalesce(array_to_string(r.clubs, ','), '')`

const ownDay = `SELECT ` + ownColumns + `, ` + photo.OfRecord + ` FROM records r WHERE account_id = $1 AND hobby_id = $2 AND day = $3`

func scanWithPhotos(row pgx.CollectableRow) (r WithPhotos, err error) {
	err = row.Scan(append(r.ScanTargets(), &r.Clubs, &r.Photos)...)
	return r, err
}

func selectDay(ctx context.Context, db postgres.DB, owner, hobbyID int64, d day.Date) (WithPhotos, error) {
	return postgres.CollectOne(ctx, db, scanWithPhotos, ownDay, owner, hobbyID, d)
}

func selectAllOn(ctx context.Context, db postgres.DB, owner int64, d day.Date) ([]Record, error) {
	return postgres.Collect(ctx, db, func(row pgx.CollectableRow) (r Record, err error) {
		err = row.Scan(append(r.ScanTargets(), &r.Clubs)...)
		return r, err
	}, `SELECT `+ownColumns+` FROM hobbies h JOIN records r ON r.hobby_id = h.id WHERE h.account_id = $1 AND r.day = $2`, owner, d)
}

// holdDay is selectDay that keeps others from writing the day until tx ends, even if it has no record. The ID is then 0.
func holdDay(ctx context.Context, tx *postgres.Tx, h hobby.Hobby, d day.Date) (WithPhotos, error) {
	if err := postgres.Lock(ctx, tx, fmt.Sprint("day ", h.ID, " ", d)); err != nil {
		return WithPhotos{}, err
	}
	saved, err := postgres.CollectOne(ctx, tx, scanWithPhotos, ownDay+` FOR NO KEY UPDATE`, h.AccountID, h.ID, d)
	if fault.Is(err, fault.NotFound) {
		err = nil
	}
	return saved, err
}

func selectActivity(ctx context.Context, db postgres.DB, viewer, id int64) (string, error) {
	return postgres.Value[string](ctx, db, `SELECT activity FROM visible_records($1) WHERE id = $2 AND activity <> ''`, viewer, id)
}

// upserted is a record that has just been written.
type upserted struct {
	id     int64
	clubs  hobby.Clubs // that it is now shared with
	copies hiding
}

// upsertRecord takes the clubs that the record has been shared with so far. The audience enum's order is from the widest.
func upsertRecord(ctx context.Context, db postgres.DB, h hobby.Hobby, d day.Date, r Record, had hobby.Clubs, now time.Time) (u upserted, err error) {
	added := r.Clubs.Without(had)
	err = db.QueryRow(ctx, `
		INSERT INTO records AS r (account_id, hobby_id, day, created_at, note, activity, sticker, sticker_assumed, minutes, audience, amount, clubs)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, `+shareable+`)
		ON CONFLICT ON CONSTRAINT one_record_a_day DO UPDATE SET
			note = $5, activity = $6, sticker = $7, sticker_assumed = $8, minutes = $9, audience = $10, amount = $11, clubs = excluded.clubs,
			shared_at = CASE WHEN $10 < least(r.widest, r.audience) THEN $4 ELSE r.shared_at END,
			widest = nullif(least(r.widest, r.audience, $10), $10)
		RETURNING id, coalesce(array_to_string(clubs, ','), ''), copied, ARRAY(SELECT n.note FROM (`+hiddenNotes+`) n WHERE n.day IN ($3, 'epoch'))`,
		h.AccountID, h.ID, d, now, r.Note, r.Activity, r.Sticker, r.StickerAssumed, r.Minutes, r.Audience, r.Amount, string(added), string(r.Clubs.Without(added)),
	).Scan(&u.id, &u.clubs, &u.copies.copied, &u.copies.notes)
	return u, postgres.NotFound(err)
}

// insertRecords returns the ids of those that it added, by day.
func insertRecords(ctx context.Context, tx *postgres.Tx, h hobby.Hobby, records []Restored) (map[day.Date]int64, error) {
	type row struct {
		ID  int64
		Day day.Date
	}
	rows, err := postgres.Rows[row](ctx, tx, `
		INSERT INTO records (hobby_id, account_id, day, note, activity, sticker, minutes, audience, created_at, sticker_assumed, shared_at, widest, hidden, copied, amount)
		SELECT $1, $2, "Day", "Note", "Activity", "Sticker", "Minutes", "Audience", "CreatedAt", "StickerAssumed", "SharedAt", "Widest", "Hidden", "Hidden", "Amount" * $4
		FROM json_to_recordset($3)
			AS r ("Day" date, "Note" text, "Activity" text, "Sticker" text, "Minutes" int, "Audience" audience, "CreatedAt" timestamptz,
				"StickerAssumed" boolean, "SharedAt" timestamptz, "Widest" audience, "Hidden" boolean, "Amount" numeric)
		ON CONFLICT ON CONSTRAINT one_record_a_day DO NOTHING
		RETURNING id, day`, h.ID, h.AccountID, records, int(amount.One))
	if err != nil {
		return nil, err
	}
	ids := make(map[day.Date]int64, len(rows))
	for _, added := range rows {
		ids[added.Day] = added.ID
	}
	return ids, nil
}

func upsertWords(ctx context.Context, db postgres.DB, id int64, words string) error {
	return postgres.Exec(ctx, db, `
		INSERT INTO record_words AS w (record_id, words, grams) VALUES ($1, $2, $3)
		ON CONFLICT (record_id) DO UPDATE SET words = $2, grams = $3 WHERE w.words <> $2`,
		id, words, ngram.Index(words))
}

func deleteRecord(ctx context.Context, db postgres.DB, owner, id int64) (int64, error) {
	return postgres.Value[int64](ctx, db, `DELETE FROM records WHERE account_id = $1 AND id = $2 RETURNING hobby_id`, owner, id)
}

// affected is the records that a statement has changed.
type affected struct {
	IDs    []int64
	Public bool // One of them has that audience, or had it until now.
}

func (a affected) event(accountID int64) event.Records {
	return event.Records{Account: accountID, IDs: a.IDs, Public: a.Public, Visibility: true}
}
