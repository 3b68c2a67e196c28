package notification

import (
	"cmp"
	"context"
	"math"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

const pageSize = 30

// Entry is a line of the inbox: one notification, all the reactions to one record, or a club's news of one sort and day.
type Entry struct {
	ID     int64 // of the latest notification in it
	Kind   Kind
	Actor  account.Author // the latest, if the kind has one
	People int
	Unread bool
	At     time.Time

	RecordID, CommentID, HobbyID int64
	Hobby                        string
	Text                         string // the start of the comment or the note
	Reason                       string // as in Event
	OutOfSight                   bool   // it is about the viewer's comment on a record that they cannot open

	ClubID, ChallengeID int64
	Club                string

	unreadIDs []int64
}

// OfClub reports whether it is about a club, even one that is gone.
func (e Entry) OfClub() bool { return e.Kind == ClubNews || e.Kind == ClubWord }

// Page is a part of an inbox, newest first.
type Page struct {
	Entries []Entry
	Next    int64 // where the next page starts; 0 on the last
}

// List returns the page before an entry, or the first page for 0. It leaves out what the viewer
// may no longer see, and what has been withdrawn.
func (s *Service) List(ctx context.Context, viewer account.Viewer, before int64) (_ Page, err error) {
	defer fault.Wrap(&err, "list notifications")
	entries, err := selectEntries(ctx, s.db.Batched(), viewer.ID, cmp.Or(before, math.MaxInt64), pageSize+1)
	if err != nil {
		return Page{}, err
	}
	page := Page{Entries: entries}
	if len(entries) > pageSize {
		page = Page{Entries: entries[:pageSize], Next: entries[pageSize-1].ID}
	}
	var actors []int64
	for _, entry := range page.Entries {
		if entry.Actor.ID != 0 {
			actors = append(actors, entry.Actor.ID)
		}
	}
	authors, err := s.accounts.Authors(ctx, actors...)
	for i, entry := range page.Entries {
		page.Entries[i].Actor = authors[entry.Actor.ID]
	}
	return page, err
}

// EntryOf returns the line of the inbox that an event is in, as it is now. It gives fault.ErrNotFound if
// that is withdrawn, out of its person's sight, or of a kind that they have turned off since.
func (s *Service) EntryOf(ctx context.Context, e Event) (_ Entry, err error) {
	defer fault.Wrap(&err, "read a notification")
	entry, err := selectEntry(ctx, s.db, e)
	if err != nil || entry.Actor.ID == 0 {
		return entry, err
	}
	authors, err := s.accounts.Authors(ctx, entry.Actor.ID)
	entry.Actor = authors[entry.Actor.ID]
	return entry, err
}

// Seen marks a page as read. Whatever arrived after the page was read stays unread.
func (s *Service) Seen(ctx context.Context, viewer account.Viewer, page Page) (err error) {
	defer fault.Wrap(&err, "mark notifications as read")
	var ids []int64
	for _, entry := range page.Entries {
		ids = append(ids, entry.unreadIDs...)
	}
	if len(ids) == 0 {
		return nil
	}
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		s.recountAfter(tx, viewer.ID)
		return markRead(ctx, tx, viewer.ID, ids)
	})
}

// SeenAll marks the whole inbox as read.
func (s *Service) SeenAll(ctx context.Context, viewer account.Viewer) (err error) {
	defer fault.Wrap(&err, "mark all notifications as read")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		s.recountAfter(tx, viewer.ID)
		return markAllRead(ctx, tx, viewer.ID)
	})
}
