package card

import (
	"context"
	"fmt"
	"math"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// GridSize is how many records a page of a profile has.
const GridSize = 24

const gridCursor = "%d_%d" // a record's day and its id

// Grid is a page of one person's records, the latest day first.
type Grid struct {
	Cards []Card
	Next  string // the cursor of the next page; empty on the last
}

// Grid returns those of an account's records that the viewer may see. The first page has an empty cursor.
func (s *Service) Grid(ctx context.Context, viewer account.Viewer, author int64, cursor string) (grid Grid, err error) {
	defer fault.Wrap(&err, "list a person's records")
	end := int64(day.New(9999, 1, 1))
	last, before := end, int64(math.MaxInt64)
	if _, err := fmt.Sscanf(cursor, gridCursor, &last, &before); cursor != "" && err != nil {
		return grid, fault.ErrNotFound
	}
	ids, err := postgres.Values[int64](ctx, s.db.Batched(), `
		SELECT id FROM visible_records_of($1, $2) WHERE account_id = $2 AND (day, id) < ($3, $4)
		ORDER BY day DESC, id DESC LIMIT $5`, viewer.ID, author, day.Date(min(max(last, 0), end)), before, GridSize+1)
	if err != nil {
		return grid, err
	}
	grid.Cards, err = s.List(ctx, viewer, ids[:min(len(ids), GridSize)])
	if len(ids) > GridSize && len(grid.Cards) > 0 {
		last := grid.Cards[len(grid.Cards)-1]
		grid.Next = fmt.Sprintf(gridCursor, int(last.Day), last.ID)
	}
	return grid, err
}
