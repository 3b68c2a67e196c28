package club

import (
	"cmp"
	"context"
	"math"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

// PageSize is how many clubs a page of the listed ones has.
const PageSize = 20

// Membership is one of the viewer's clubs, in a list of them.
type Membership struct {
	About
	Organiser, Muted bool
	Closed           bool // by an admin
	Requests         int  // that wait for the viewer
}

// Mine lists the viewer's clubs, in the order in which they joined them.
func (s *Service) Mine(ctx context.Context, viewer account.Viewer) (_ []Membership, err error) {
	defer fault.Wrap(&err, "list one's own clubs")
	return postgres.Rows[Membership](ctx, s.db, `
		SELECT c.id, c.name, CASE WHEN c.closed THEN '' ELSE c.description END, CASE WHEN c.closed THEN '' ELSE c.picture END, c.joining,
			(SELECT count(*) FROM visible_members($1, c.id)), m.organiser, m.muted, c.closed,
			(SELECT count(*) FROM club_requests q JOIN visible_accounts($1) a ON a.id = q.account_id WHERE q.club_id = c.id AND m.organiser AND NOT c.closed)
		FROM club_members m JOIN clubs c ON c.id = m.club_id WHERE m.account_id = $1 ORDER BY m.id`, viewer.ID)
}

// Listed is a page of the listed clubs, the newest first.
type Listed struct {
	Clubs []About
	Next  int64 // what the next page comes before; 0 on the last
}

// listing is a page of a search of the listed clubs. It is the same for all viewers.
type listing struct {
	folded string
	before int64
}

// Listed returns a page of the listed clubs whose name and description hold every word of a query. The first is before 0.
func (s *Service) Listed(ctx context.Context, query string, before int64) (_ Listed, err error) {
	defer fault.Wrap(&err, "find clubs")
	asked := listing{ngram.Fold(query), cmp.Or(before, math.MaxInt64)}
	pages, err := s.found.Load(ctx, []listing{asked}, func(ctx context.Context, _ []listing) (map[listing][]About, error) {
		clubs, err := postgres.Rows[About](ctx, s.db.Batched(), `
			SELECT id, name, description, picture, joining,
				(SELECT count(*) FROM club_members WHERE club_id = c.id AND account_id NOT IN (SELECT id FROM unseen_accounts(0)))
			FROM visible_clubs(0) c WHERE id < $2 AND words LIKE ALL($1) ORDER BY id DESC LIMIT $3`, ngram.Patterns(asked.folded), asked.before, PageSize+1)
		return map[listing][]About{asked: clubs}, err
	})
	if err != nil {
		return Listed{}, err
	}
	if clubs := pages[0]; len(clubs) > PageSize {
		return Listed{Clubs: clubs[:PageSize], Next: clubs[PageSize-1].ID}, nil
	}
	return Listed{Clubs: pages[0]}, nil
}

func (s *Service) dropListed(tx *postgres.Tx) {
	tx.AfterCommit(func(context.Context) { s.found.DropWhere(func(listing) bool { return true }) })
}
