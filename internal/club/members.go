package club

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

const peoplePerPage = 50

// Person is someone in one of a club's lists.
type Person struct {
	account.Author
	Organiser, Banned bool
}

// People is a page of such a list.
type People struct {
	People []Person
	Next   int64 // what the next page comes after; 0 on the last
}

// List is one of a club's lists of people.
type List string

// The lists. Only organisers have the last two.
const (
	Members  List = "members"
	Requests List = "requests"
	Removals List = "bans"
)

// lists selects the account, the cursor and the two marks of each, for the viewer $1 and the club $2.
var lists = map[List]string{
	Members:  `SELECT account_id, id, organiser, false FROM visible_members($1, $2)`,
	Requests: `SELECT account_id, account_id, false, false FROM club_requests` + forOrganisers,
	Removals: `SELECT account_id, account_id, false, banned FROM club_removals` + forOrganisers,
}

const forOrganisers = `
	WHERE club_id = $2 AND (SELECT organiser FROM visible_members($1, $2) WHERE account_id = $1) AND account_id NOT IN (SELECT id FROM unseen_accounts($1))`

// People returns a page of one of a club's lists, as far as the viewer may see it. The first page is after 0.
func (s *Service) People(ctx context.Context, viewer account.Viewer, id int64, list List, after int64) (page People, err error) {
	defer fault.Wrap(&err, "list a club's people")
	type row struct {
		Person
		Place int64
	}
	rows, err := postgres.Rows[row](ctx, s.db, `
		SELECT a.id, a.username, a.name, a.avatar, organiser, banned, place
		FROM (`+lists[list]+`) listed (account_id, place, organiser, banned) JOIN accounts a ON a.id = listed.account_id
		WHERE place > $3 ORDER BY place LIMIT $4`, viewer.ID, id, after, peoplePerPage+1)
	if len(rows) > peoplePerPage {
		rows, page.Next = rows[:peoplePerPage], rows[peoplePerPage-1].Place
	}
	for _, r := range rows {
		page.People = append(page.People, r.Person)
	}
	return page, err
}

// OutOfSight counts the members of a club that the viewer organises whom a block or the viewer's report hides from them.
func (s *Service) OutOfSight(ctx context.Context, viewer account.Viewer, id int64) (_ int, err error) {
	defer fault.Wrap(&err, "count the members who are out of sight")
	return postgres.Value[int](ctx, s.db, `
		SELECT count(*) FROM club_members m JOIN visible_accounts(0) a ON a.id = m.account_id
		WHERE club_id = $2 AND a.id IN (SELECT id FROM hidden_accounts($1)) AND (SELECT organiser FROM visible_members($1, $2) WHERE account_id = $1)`, viewer.ID, id)
}
