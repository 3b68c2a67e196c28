package card

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// selectContents returns those of the records that the viewer may see, in the order given.
// Each counts its hobby's records only back to the one before it in the list, so a page reads a long history once.
// Public cards are shared, and so are numbered among themselves. Beside them, another's narrower record gets no number, as it would repeat one.
func selectContents(ctx context.Context, db postgres.DB, viewer int64, ids []int64) ([]*Content, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	const sincePrevious = `hobby_id = r.hobby_id AND day > r.previous AND day <= r.day`
	return postgres.Collect(ctx, db, scanContent, `
		SELECT `+record.Columns+`, `+record.SharedAt+`, a.id, a.username, a.name, a.avatar, h.name, h.unit, h.category, h.colour,
			h.character, h.goal_days, (SELECT json_agg(g ORDER BY until) FROM past_goals g WHERE hobby_id = h.id),
			`+photo.OfRecord+`, r.hidden, r.clubs IS NOT NULL, r.clubs IS NOT NULL AND (r.account_id = $1 OR r.clubs && (SELECT clubs_of($1))),
			`+record.Digest+`,
			(SELECT count(*) FROM visible_comments($1) c WHERE c.record_id = r.id), CASE WHEN r.beside_public THEN 0 ELSE r.number END
		FROM (
			SELECT *, sum(CASE WHEN account_id = $1
				THEN (SELECT count(*) FROM records WHERE `+sincePrevious+`)
				ELSE (SELECT count(*) FROM visible_records_of($1, r.account_id) WHERE `+sincePrevious+` AND (audience = 'public' OR NOT among_public))
			END::int) OVER in_order AS number,
			bool_or(CASE WHEN account_id <> $1 AND NOT among_public AND previous = '-infinity'
				THEN (SELECT true FROM records WHERE hobby_id = r.hobby_id AND audience = 'public' AND NOT hidden ORDER BY day LIMIT 1)
			END) OVER in_order AS beside_public
			FROM (
				SELECT r.*, place, among_public, lag(day, 1, '-infinity') OVER (PARTITION BY hobby_id, among_public ORDER BY day) AS previous
				FROM unnest($2::bigint[]) WITH ORDINALITY wanted (id, place) JOIN visible_records($1) r USING (id),
					LATERAL (SELECT audience = 'public' AND account_id <> $1) numbered (among_public)) r
			WINDOW in_order AS (PARTITION BY hobby_id, among_public ORDER BY day)) r
		JOIN accounts a ON a.id = r.account_id
		JOIN hobbies h ON h.id = r.hobby_id
		ORDER BY place`, viewer, ids)
}

// walk is SQL for those of the hobby $2's records r that meet a condition on their day and that the viewer $1 may see.
// It reads the index in order and asks about each in turn, so a LIMIT ends it early whatever the planner expects of the hobby.
func walk(days, order string) string {
	return `(SELECT id, day FROM records WHERE hobby_id = $2 AND ` + days + ` ORDER BY day ` + order + ` OFFSET 0) r
		WHERE (SELECT true FROM visible_records($1) WHERE id = r.id)`
}

func scanContent(row pgx.CollectableRow) (*Content, error) {
	c := new(Content)
	var photos []photo.Photo
	var h hobby.Hobby
	err := row.Scan(append(c.ScanTargets(), &c.SharedAt, &c.Author.ID, &c.Author.Username, &c.Author.Name, &c.Author.Avatar,
		&c.Hobby, &c.Unit, &c.Category, &c.Colour, &h.Picked, &h.GoalDays, &h.PastGoals, &photos, &c.Hidden, &c.InAnyClub, &c.InClub, &c.Digest, &c.comments, &c.Number)...)
	if err != nil {
		return nil, err
	}
	h.Category, c.photoCount = c.Category, copy(c.photos[:], photos)
	c.Character, c.Gold = h.Character(), c.Number > 0 && h.Milestone(c.Number)
	return c, nil
}

func selectCommentCounts(ctx context.Context, db postgres.DB, viewer int64, ids []int64) ([]int, error) {
	return postgres.Values[int](ctx, db, `
		SELECT (SELECT count(*) FROM visible_comments($1) c WHERE c.record_id = wanted.id)
		FROM unnest($2::bigint[]) WITH ORDINALITY wanted (id, place) ORDER BY place`, viewer, ids)
}
