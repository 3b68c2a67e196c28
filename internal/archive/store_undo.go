package archive

import (
	"context"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// The digests are stored, so they name their columns and have no time in them: neither a migration nor a restore changes one.
const (
	// recordDigest is SQL for all that a person can change of the record r.
	recordDigest = `md5(jsonb_build_array(r.note, r.activity, r.sticker, r.sticker_assumed, r.minutes, r.amount, r.audience, r.clubs,
		ARRAY(SELECT id || alt FROM photos WHERE record_id = r.id ORDER BY id))::text)::uuid`

	// hobbyDigest is the same for the hobby h, apart from its records and its place among the others.
	hobbyDigest = `md5(jsonb_build_array(h.name, h.category, h.colour, h.character, h.level, h.purpose, h.minutes, h.goal_days, h.audience,
		h.archived, h.unit, h.weekly_amount, h.clubs,
		ARRAY(SELECT jsonb_build_array(since, per_week, weekdays, per_month) FROM targets WHERE hobby_id = h.id ORDER BY since),
		ARRAY(SELECT jsonb_build_array(first_day, last_day) FROM pauses WHERE hobby_id = h.id ORDER BY first_day),
		ARRAY(SELECT id FROM activities WHERE hobby_id = h.id ORDER BY id),
		(SELECT ARRAY[hour, minute] FROM reminders WHERE hobby_id = h.id),
		(SELECT extract(epoch FROM started_at)::bigint FROM timers WHERE hobby_id = h.id))::text)::uuid`
)

// lastLines is the ids past which a hobby's activities and declined ideas are new.
type lastLines struct{ Activity, Declined int64 }

func selectLastLines(ctx context.Context, db postgres.DB, hobbyID int64) (lastLines, error) {
	return postgres.Row[lastLines](ctx, db, `
		SELECT (SELECT coalesce(max(id), 0) FROM activities WHERE hobby_id = $1), (SELECT coalesce(max(id), 0) FROM declined_ideas WHERE hobby_id = $1)`, hobbyID)
}

// insertPart writes nothing for a hobby that is as it was.
func insertPart(ctx context.Context, db postgres.DB, id int64, p part, had lastLines) error {
	return postgres.Exec(ctx, db, `
		INSERT INTO import_parts SELECT * FROM (
			SELECT $1::bigint, h.id, CASE WHEN $3 THEN `+hobbyDigest+` END, coalesce(added.ids, '{}') AS records, coalesce(added.digests, '{}'),
				ARRAY(SELECT id FROM activities WHERE hobby_id = h.id AND id > $5) AS activities,
				ARRAY(SELECT id FROM declined_ideas WHERE hobby_id = h.id AND id > $6) AS declined, $7::text, $8::jsonb, $9::jsonb
			FROM hobbies h, LATERAL (
				SELECT array_agg(r.id) AS ids, array_agg(`+recordDigest+`) AS digests FROM unnest($4::bigint[]) new (id) JOIN records r USING (id)) added
			WHERE h.id = $2) part
		WHERE $3 OR cardinality(records || activities || declined) > 0 OR $8::jsonb <> $9::jsonb`,
		id, p.Hobby, p.New, p.Records, had.Activity, had.Declined, p.Unit, append([]day.Range{}, p.PausesBefore...), append([]day.Range{}, p.PausesAfter...))
}

// selectPart leaves out the records, which selectChanges sorts.
func selectPart(ctx context.Context, db postgres.DB, id, hobbyID int64) (part, error) {
	return postgres.Row[part](ctx, db, `
		SELECT hobby_id, hobby_digest IS NOT NULL, NULL::bigint[], activities, declined_ideas, unit, pauses_before, pauses_after
		FROM import_parts WHERE import_id = $1 AND hobby_id = $2`, id, hobbyID)
}

// changes is what has happened to a part since its import.
type changes struct {
	SameHobby bool
	All       int     // the hobby's records
	Untouched []int64 // the imported ones that are as they came
	Touched   int
}

func selectChanges(ctx context.Context, db postgres.DB, id, hobbyID int64) (changes, error) {
	return postgres.Row[changes](ctx, db, `
		SELECT p.hobby_digest IS NOT DISTINCT FROM `+hobbyDigest+`, (SELECT count(*) FROM records WHERE hobby_id = h.id), added.untouched, added.touched
		FROM import_parts p JOIN hobbies h ON h.id = p.hobby_id, LATERAL (
			SELECT array_agg(id) FILTER (WHERE same) AS untouched, count(*) FILTER (WHERE NOT same) AS touched FROM (
				SELECT r.id, was.digest = `+recordDigest+`
					AND NOT EXISTS (SELECT FROM comments WHERE record_id = r.id) AND NOT EXISTS (SELECT FROM reactions WHERE record_id = r.id)
					AND NOT EXISTS (SELECT FROM bookmarks WHERE record_id = r.id AND account_id = h.account_id) AS same
				FROM unnest(p.records, p.record_digests) was (id, digest) JOIN records r USING (id) OFFSET 0) each) added
		WHERE p.import_id = $1 AND p.hobby_id = $2`, id, hobbyID)
}

// handOver has the next import that added to a new hobby count as having made it, so that undoing them all removes it.
func handOver(ctx context.Context, db postgres.DB, id, hobbyID int64) error {
	return postgres.Exec(ctx, db, `
		UPDATE import_parts p SET hobby_digest = `+hobbyDigest+` FROM hobbies h
		WHERE h.id = $2 AND p.hobby_id = $2 AND p.import_id = (SELECT min(import_id) FROM import_parts WHERE hobby_id = $2 AND import_id > $1)`, id, hobbyID)
}

func updateRestored(ctx context.Context, db postgres.DB, id int64, r restored) error {
	return postgres.Exec(ctx, db, `UPDATE imports SET restored = $2 WHERE id = $1`, id, r)
}

func selectHasAvatar(ctx context.Context, db postgres.DB, owner int64, name string) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT EXISTS (SELECT FROM accounts WHERE id = $1 AND avatar = $2 AND $2 <> '')`, owner, name)
}

// finishUndo returns the settings that the import replaced, or nil.
func finishUndo(ctx context.Context, db postgres.DB, id int64, undone Undone) (*restored, error) {
	return postgres.Value[*restored](ctx, db, `
		WITH parts AS (DELETE FROM import_parts WHERE import_id = $1)
		UPDATE imports SET state = 'undone', undone = $2 WHERE id = $1 RETURNING restored`, id, undone)
}

func selectUndoable(ctx context.Context, db postgres.DB, owner int64) ([]Upload, error) {
	return postgres.Rows[Upload](ctx, db, `SELECT `+uploadColumns+` FROM imports i WHERE account_id = $1 AND `+undoable+` ORDER BY id DESC LIMIT 100`, owner)
}
