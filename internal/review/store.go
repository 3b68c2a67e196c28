package review

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

type hobbyRow struct {
	hobby     hobby.Hobby
	days      day.List // from the start of the earlier period to the end of this one
	older     int      // records before those
	sum, then Sum      // without their Days
}

func selectHobbies(ctx context.Context, db postgres.DB, owner int64, r Review) ([]hobbyRow, error) {
	return postgres.Collect(ctx, db, scanHobby, `
		SELECT `+hobby.Columns+`, (SELECT count(*) FROM records WHERE hobby_id = h.id AND day < $2), sums.*
		FROM visible_hobbies($1) h, LATERAL (
			SELECT `+day.Gathered+`,
				coalesce(sum(minutes) FILTER (WHERE day >= $4), 0), coalesce(sum(amount) FILTER (WHERE day >= $4), 0),
				coalesce(sum(minutes) FILTER (WHERE day <= $3), 0), coalesce(sum(amount) FILTER (WHERE day <= $3), 0)
			FROM (SELECT day, minutes, amount FROM records WHERE hobby_id = h.id AND day BETWEEN $2 AND $5 ORDER BY day) r) sums
		WHERE h.account_id = $1 ORDER BY h.position, h.id`, owner, r.Earlier.First, r.Earlier.Last, r.Period.First, r.Period.Last)
}

func scanHobby(from pgx.CollectableRow) (row hobbyRow, err error) {
	row.hobby, err = hobby.Scan(from, &row.older, &row.days, &row.sum.Minutes, &row.sum.Amount, &row.then.Minutes, &row.then.Amount)
	return row, err
}

type highlights struct {
	Photos    []Photo
	BestLoved []int64
}

// selectHighlights takes the later of two records that are loved alike.
func selectHighlights(ctx context.Context, db postgres.DB, owner int64, days day.Range) (highlights, error) {
	return postgres.Row[highlights](ctx, db, `
		WITH period AS NOT MATERIALIZED (SELECT id, day, hobby_id FROM records WHERE account_id = $1 AND day BETWEEN $2 AND $3),
		pictured AS NOT MATERIALIZED (SELECT p.*, r.day, r.hobby_id FROM period r JOIN photos p ON p.record_id = r.id)
		SELECT (
			SELECT json_agg(`+photo.JSON+`::jsonb || jsonb_build_object('Day', p.day, 'Hobby', (SELECT name FROM hobbies WHERE id = p.hobby_id))
				ORDER BY p.day, p.record_id, p.id)
			FROM ((TABLE pictured ORDER BY day, record_id, id LIMIT 1) UNION ALL (TABLE pictured ORDER BY day DESC, record_id DESC, id DESC LIMIT 1)) p),
		ARRAY(
			SELECT r.id FROM period r JOIN reactions ON record_id = r.id AND counted
			GROUP BY r.id, r.day ORDER BY count(*) DESC, r.day DESC, r.id DESC LIMIT 1)`, owner, days.First, days.Last)
}
