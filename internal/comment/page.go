package comment

import (
	"cmp"
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
)

// PageSize is the number of comments on a page, replies included.
const PageSize = 30

// Cursor is the place just past a comment. The zero Cursor is the start.
type Cursor struct{ Thread, ID int64 }

const cursorFormat = "%d_%d"

// String returns the cursor for use in a link.
func (c Cursor) String() string {
	if c == (Cursor{}) {
		return ""
	}
	return fmt.Sprintf(cursorFormat, c.Thread, c.ID)
}

// ParseCursor reads what String wrote.
func ParseCursor(s string) (c Cursor, err error) {
	if _, err := fmt.Sscanf(s, cursorFormat, &c.Thread, &c.ID); err != nil && s != "" {
		return Cursor{}, fault.ErrNotFound
	}
	return c, nil
}

// Page is some of a record's comments, oldest first, each followed by its replies.
type Page struct {
	Comments    []Comment
	After, Next Cursor // Next is zero on the last page

	on record.Admitted // known only if there are comments
}

func (p Page) whole() bool { return p.After == Cursor{} && p.Next == Cursor{} }

// Page returns the comments after a cursor that the viewer may see. It is empty if they may not see the record.
func (s *Service) Page(ctx context.Context, viewer account.Viewer, recordID int64, after Cursor) (Page, error) {
	page, err := selectPage(ctx, s.batcher, viewer.ID, recordID, after)
	if err != nil {
		return Page{}, err
	}
	if len(page.Comments) > PageSize {
		last := page.Comments[PageSize-1]
		page.Comments, page.Next = page.Comments[:PageSize], Cursor{last.ThreadID, last.ID}
	}
	writers, thread := make([]int64, len(page.Comments)), after.Thread
	for i, c := range page.Comments {
		page.Comments[i].Orphan = c.IsReply() && c.ThreadID != thread
		writers[i], thread = c.Author.ID, c.ThreadID
	}
	authors, err := s.accounts.Authors(ctx, writers...)
	for i, id := range writers {
		page.Comments[i].Author = authors[id]
	}
	return page, err
}

// Discussion returns a record that the viewer may see, with the page of its comments after a cursor.
func (s *Service) Discussion(ctx context.Context, viewer account.Viewer, recordID int64, after Cursor) (record.Card, Page, error) {
	page, err := s.Page(ctx, viewer, recordID, after)
	if err != nil {
		return record.Card{}, Page{}, err
	}
	if len(page.Comments) == 0 || !page.whole() {
		card, err := s.records.Card(ctx, viewer, recordID)
		return card, page, err
	}
	// These are all of the comments, and reading them has shown that the viewer may see the record.
	cards, err := s.records.SharedCards(ctx, viewer, []record.Admitted{page.on})
	if len(cards) == 0 {
		return record.Card{}, Page{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	card := *cards[0]
	card.Comments = len(page.Comments)
	return card, page, nil
}

// Place is the page on which a viewer finds a comment.
type Place struct {
	RecordID int64
	After    Cursor
}

// Locate finds a comment that the viewer may see.
func (s *Service) Locate(ctx context.Context, viewer account.Viewer, id int64) (Place, error) {
	c, err := selectComment(ctx, s.db, viewer.ID, id)
	if err != nil {
		return Place{}, err
	}
	after, err := selectPageBreak(ctx, s.db, viewer.ID, c)
	if fault.Is(err, fault.NotFound) {
		err = nil // It is on the first page.
	}
	return Place{RecordID: c.RecordID, After: after}, err
}
