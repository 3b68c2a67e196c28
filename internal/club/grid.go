package club

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// The size of a page of a grid.
const (
	GridDays = 7
	gridRows = 30
)

// GridQuery asks for a page of a club's grid.
type GridQuery struct {
	Days      day.Range // at most GridDays
	After     int64     // 0 for the first rows
	Challenge int64     // whoever sits it out is left out; 0 for none
}

// Grid is who recorded on which day. The viewer comes first, and the others in the order in which they joined, so nobody is ranked.
type Grid struct {
	GridQuery
	Rows []Row
	Next int64 // the next page's After; 0 on the last
}

// Row is one member's days, each by their own calendar.
type Row struct {
	account.Author
	Cells [GridDays]Cell
}

// Cell is the first record that a member shared for a day. Its RecordID is 0 if they shared none.
type Cell struct {
	RecordID  int64
	Sticker   record.Sticker
	Character hobby.Character
	Colour    hobby.Colour
}

// Grid returns a page of the grid of one of the viewer's clubs.
func (s *Service) Grid(ctx context.Context, viewer account.Viewer, id int64, q GridQuery) (g Grid, err error) {
	defer fault.Wrap(&err, "read a club's grid")
	rows, err := selectGrid(ctx, s.db, viewer.ID, id, q)
	g.GridQuery = q
	var place int64
	for _, r := range rows {
		if len(g.Rows) == 0 || g.Rows[len(g.Rows)-1].ID != r.ID {
			if len(g.Rows) == gridRows {
				g.Next = place
				break
			}
			g.Rows, place = append(g.Rows, Row{Author: r.Author}), r.Place
		}
		if cell := &g.Rows[len(g.Rows)-1].Cells[r.Column]; cell.RecordID == 0 && r.RecordID != 0 {
			*cell = Cell{r.RecordID, r.Sticker, hobby.Hobby{Category: r.Category, Picked: r.Character}.Character(), r.Colour}
		}
	}
	return g, err
}

// gridRow is a record with its member, or a member who has none.
type gridRow struct {
	account.Author
	Place  int64
	Column int
	Cell
	Category hobby.Category
}

func selectGrid(ctx context.Context, db postgres.DB, viewer, id int64, q GridQuery) ([]gridRow, error) {
	return postgres.Rows[gridRow](ctx, db, `
		SELECT a.id, a.username, a.name, a.avatar, m.place, coalesce(r.day - $3, 0),
			coalesce(r.id, 0), coalesce(r.sticker, ''), coalesce(r.character, ''), coalesce(r.colour, ''), coalesce(r.category, '')
		FROM (
			SELECT * FROM (
				SELECT account_id, 0 AS place FROM visible_members($1, $2) WHERE account_id = $1 AND $5::bigint = 0
				UNION ALL SELECT account_id, id FROM visible_members($1, $2) WHERE account_id <> $1 AND id > $5) everyone
			WHERE account_id NOT IN (SELECT account_id FROM challenge_parts WHERE challenge_id = $6 AND sits_out)
			ORDER BY place LIMIT $7) m
		JOIN accounts a ON a.id = m.account_id
		LEFT JOIN LATERAL (
			SELECT r.id, r.day, r.sticker, h.character, h.colour, h.category
			FROM club_records s JOIN visible_records($1) r ON r.id = s.record_id JOIN hobbies h ON h.id = r.hobby_id
			WHERE s.club_id = $2 AND s.account_id = m.account_id AND r.account_id = m.account_id AND s.day BETWEEN $3 AND $4
			OFFSET 0) r ON true
		ORDER BY m.place, r.id`, viewer, id, q.Days.First, min(q.Days.Last, q.Days.First+GridDays-1), q.After, q.Challenge, gridRows+1)
}
