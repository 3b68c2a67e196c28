package club

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// A club's records of one day make one entry of an inbox, which more of them would not change. So its members are told
// only of the first mostNewsADay, or in a large club of as many as make mostToldADay notifications.
const mostNewsADay, mostToldADay = 30, 3000

// changes is what a club's outbox held.
type changes struct {
	Records, Places []int64 // each with its place in the feed, should it be new there
	Accounts        []int64
	day.Range
}

// takeOutbox gives fault.ErrNotFound if it is empty.
func takeOutbox(ctx context.Context, db postgres.DB, id int64) (changes, error) {
	return postgres.Row[changes](ctx, db, `
		WITH taken AS (DELETE FROM club_outbox WHERE club_id = $1 RETURNING *)
		SELECT array_agg(record_id), array_agg(place), array_agg(DISTINCT account_id), min(day), max(day)
		FROM (SELECT record_id, account_id, day, min(id) AS place FROM taken GROUP BY 1, 2, 3) each HAVING count(*) > 0`, id)
}

// newShare is a record that is new to the index, with its author's clock.
type newShare struct {
	Record, Author int64
	Day            day.Date
	memberClock
}

// memberClock is what a member's day depends on.
type memberClock struct {
	Timezone string
	DayStart int
}

func (c memberClock) today(now time.Time) day.Date {
	return account.Viewer{Timezone: c.Timezone, DayStart: c.DayStart}.Calendar().Today(now)
}

// updateIndex returns those of the new records that are early enough in their day to be news.
func updateIndex(ctx context.Context, db postgres.DB, id int64, c changes) ([]newShare, error) {
	return postgres.Rows[newShare](ctx, db, `
		WITH now AS (
			SELECT changed.*, r.account_id, r.day FROM unnest($2::bigint[], $3::bigint[]) changed (record_id, place)
			LEFT JOIN LATERAL (
				SELECT account_id, day FROM records r WHERE id = changed.record_id AND $1 = ANY(clubs) AND NOT hidden
					AND EXISTS (SELECT FROM club_members WHERE club_id = $1 AND account_id = r.account_id) OFFSET 0) r ON true),
		ended AS (DELETE FROM club_records WHERE club_id = $1 AND record_id = ANY(ARRAY(SELECT record_id FROM now WHERE day IS NULL))),
		added AS (
			INSERT INTO club_records SELECT record_id, $1, account_id, day, place FROM now WHERE day IS NOT NULL
			ON CONFLICT DO NOTHING RETURNING *),
		room AS MATERIALIZED (
			SELECT day, least($4, $5 / (SELECT count(*) FROM club_members WHERE club_id = $1))
				- (SELECT count(*) FROM (SELECT FROM club_records WHERE club_id = $1 AND day = days.day LIMIT $4) earlier) AS places
			FROM (SELECT DISTINCT day FROM added) days)
		SELECT record_id, a.id, day, a.timezone, a.day_start
		FROM (SELECT *, row_number() OVER (PARTITION BY day ORDER BY id) AS nth FROM added) s JOIN room USING (day)
		JOIN accounts a ON a.id = s.account_id WHERE nth <= places ORDER BY s.id`, id, c.Records, c.Places, mostNewsADay, mostToldADay)
}

// countDays keeps each member's own total. A page adds those up, so it reads no more for a year of records than for a day's.
func countDays(ctx context.Context, db postgres.DB, id int64, members []int64) error {
	return postgres.Exec(ctx, db, `
		UPDATE club_members m SET days = (SELECT count(*) FROM (SELECT DISTINCT day FROM club_records WHERE club_id = $1 AND account_id = m.account_id) shared)
		WHERE club_id = $1 AND account_id = ANY($2)`, id, members)
}
