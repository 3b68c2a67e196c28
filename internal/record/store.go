package record

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

func selectCards(ctx context.Context, db *postgres.Batcher, viewer int64, ids []int64) ([]*Card, error) {
	return postgres.Batched(ctx, db, scanCard, `
		SELECT r.id, r.hobby_id, r.day, r.note, r.activity, r.sticker, r.minutes, r.audience, r.created_at,
			a.id, a.username, a.name, a.avatar, h.name, h.category, h.colour, `+photo.OfRecord+`, r.hidden, `+Digest+`,
			(SELECT count(*) FROM visible_comments($1) c WHERE c.record_id = r.id),
			(SELECT count(*) FROM visible_records($1) earlier
				WHERE earlier.account_id = r.account_id AND earlier.hobby_id = r.hobby_id AND earlier.day <= r.day
					AND (earlier.audience = 'public' OR r.audience <> 'public' OR r.account_id = $1))
		FROM unnest($2::bigint[]) WITH ORDINALITY wanted (id, place)
		JOIN visible_records($1) r USING (id)
		JOIN accounts a ON a.id = r.account_id
		JOIN hobbies h ON h.id = r.hobby_id
		ORDER BY wanted.place`, viewer, ids)
}

func scanCard(row pgx.CollectableRow) (*Card, error) {
	c := new(Card)
	err := row.Scan(&c.ID, &c.HobbyID, &c.Day, &c.Note, &c.Activity, &c.Sticker, &c.Minutes, &c.Audience, &c.CreatedAt,
		&c.Author.ID, &c.Author.Username, &c.Author.Name, &c.Author.Avatar, &c.Hobby, &c.Category, &c.Colour,
		&c.Photos, &c.Hidden, &c.Digest, &c.Comments, &c.Number)
	return c, err
}

func selectID(ctx context.Context, db postgres.DB, owner, hobbyID int64, d day.Date) (int64, error) {
	return postgres.Value[int64](ctx, db,
		`SELECT id FROM records WHERE account_id = $1 AND hobby_id = $2 AND day = $3`, owner, hobbyID, d)
}

type savedRow struct {
	ID             int64
	Note, Activity string
	New            bool
	Widened        bool // it is shared more widely than before
}

// upsertRecord tells a new row by its xmax, which only an update sets. Its subquery sees the row as it was.
func upsertRecord(ctx context.Context, db postgres.DB, h hobby.Hobby, d day.Date, c Change, now time.Time) (savedRow, error) {
	return postgres.Row[savedRow](ctx, db, `
		INSERT INTO records AS r (hobby_id, account_id, day, created_at, note, activity, sticker, minutes, audience)
		VALUES ($1, $2, $3, $4, coalesce($5, ''), coalesce($6, ''),
			coalesce($7, $10), coalesce($8, $11::int), coalesce($9, $12::audience))
		ON CONFLICT ON CONSTRAINT one_record_a_day DO UPDATE SET
			note = coalesce($5, r.note), activity = coalesce($6, r.activity), sticker = coalesce($7, r.sticker),
			minutes = coalesce($8, r.minutes), audience = coalesce($9, r.audience)
		RETURNING id, note, activity, xmax = 0, r.audience < coalesce((SELECT audience FROM records WHERE id = r.id), 'private')`,
		h.ID, h.AccountID, d, now, c.Note, c.Activity, c.Sticker, c.Minutes, c.Audience, Stickers[0], h.Minutes, h.Audience)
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

// SetHidden hides a record from everyone but its author, or shows it again, and reports whether that was a change.
// The caller has checked that an admin asks. Call Service.Changed after the commit.
func SetHidden(ctx context.Context, tx pgx.Tx, id int64, hidden bool) (bool, error) {
	tag, err := tx.Exec(ctx, `UPDATE records SET hidden = $2 WHERE id = $1 AND hidden <> $2`, id, hidden)
	return tag.RowsAffected() > 0, err
}
