package feed

import (
	"fmt"

	"pastime/internal/platform/fault"
	"pastime/internal/rank"
)

// Cursor is a reader's place in a feed: just past a record.
type Cursor struct {
	Order  uint64     // the snapshot of the order that the reader started on, if any
	Recent bool       // past the ranked records, among those that go by time
	Last   rank.Entry // among the recent records, its score is the time in microseconds
}

const cursorFormat = "%x_%t_%d_%d"

// String returns the cursor for use in a link.
func (c Cursor) String() string {
	return fmt.Sprintf(cursorFormat, c.Order, c.Recent, c.Last.Score, c.Last.RecordID)
}

// ParseCursor reads what String wrote. The empty string is the start of a feed.
func ParseCursor(s string) (c Cursor, err error) {
	if s == "" {
		return c, nil
	}
	_, err = fmt.Sscanf(s, cursorFormat, &c.Order, &c.Recent, &c.Last.Score, &c.Last.RecordID)
	if err != nil || c.Last.Score < 0 {
		return Cursor{}, fault.ErrNotFound
	}
	return c, nil
}
