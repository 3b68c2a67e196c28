package relation

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

const (
	// LatelyDays is how recently someone must have recorded to be suggested for their hobby.
	LatelyDays = 30

	mostSuggested = 12 // for each reason
	// The newest hobbies of each name or category, and the follows of each of so many friends, are looked through.
	hobbiesTried, followsTried = 1000, 200
)

// Suggestion is someone whom the viewer might follow, with why. It draws only on what the viewer may see.
type Suggestion struct {
	Person
	Hobby   string // of theirs, which is like one of the viewer's
	Days    int    // that it has had lately
	Friend  string // the name of a friend who follows them
	Friends int    // how many do
}

// Suggestions is whom the viewer might follow.
type Suggestions struct{ SameHobby, ByFriends []Suggestion }

// Suggest leaves out those whom the viewer follows, and those who have asked not to be suggested.
func (s *Service) Suggest(ctx context.Context, viewer account.Viewer) (found Suggestions, err error) {
	defer fault.Wrap(&err, "suggest people")
	since := viewer.Calendar().Today(s.now()) - LatelyDays + 1
	if found.SameHobby, err = postgres.Rows[Suggestion](ctx, s.db, sameHobby, viewer.ID, mostSuggested, hobbiesTried, since); err != nil {
		return found, err
	}
	found.ByFriends, err = postgres.Rows[Suggestion](ctx, s.db, byFriends, viewer.ID, mostSuggested, followsTried)
	found.ByFriends = slices.DeleteFunc(found.ByFriends, func(one Suggestion) bool {
		return slices.ContainsFunc(found.SameHobby, func(other Suggestion) bool { return other.ID == one.ID })
	})
	return found, err
}

// suggestible is SQL that says whether the account with an id may be suggested to $1.
func suggestible(id string) string {
	return `(SELECT suggested FROM accounts JOIN visible_accounts($1) USING (id) WHERE id = ` + id + ` AND id <> $1
		AND NOT EXISTS (SELECT FROM follows WHERE follower_id = $1 AND followee_id = accounts.id))`
}

const suggestedPerson = `a.id, a.username, a.name, a.avatar, false, EXISTS (SELECT FROM follows WHERE follower_id = a.id AND followee_id = $1)`

// A hobby of the same name comes before one of the same category, which is how a guitar finds a 기타.
var sameHobby = `
	WITH mine AS (SELECT name_key, category FROM hobbies WHERE account_id = $1 AND NOT archived),
	tried (id, distance) AS (
		SELECT h.id, 0 FROM mine, LATERAL (
			SELECT id FROM hobbies WHERE name_key = mine.name_key AND audience <> 'private' ORDER BY id DESC LIMIT $3) h
		UNION ALL SELECT h.id, 1 FROM (SELECT DISTINCT category FROM mine WHERE category <> 'other') kinds, LATERAL (
			SELECT id FROM hobbies WHERE category = kinds.category AND audience <> 'private' ORDER BY id DESC LIMIT $3) h),
	active AS (
		SELECT h.*, tried.distance FROM (SELECT * FROM tried ORDER BY distance, id DESC OFFSET 0) tried, LATERAL (
			SELECT account_id, name, (SELECT count(*) FROM visible_records_of($1, h.account_id) WHERE hobby_id = h.id AND day >= $4) AS days
			FROM visible_hobbies($1) h WHERE id = tried.id AND NOT archived OFFSET 0) h
		WHERE days > 0 AND ` + suggestible(`h.account_id`) + ` ORDER BY distance, tried.id DESC LIMIT 5 * $2)
	SELECT ` + suggestedPerson + `, best.name, best.days, '', 0
	FROM (SELECT DISTINCT ON (account_id) * FROM active ORDER BY account_id, distance, days DESC) best JOIN accounts a ON a.id = best.account_id
	ORDER BY best.distance, best.days DESC, a.id DESC LIMIT $2`

var byFriends = `
	WITH friends AS (
		SELECT a.id FROM follows f JOIN visible_accounts($1) a ON a.id = f.followee_id
		WHERE f.follower_id = $1 AND a.reach = 'friends' ORDER BY f.created_at DESC LIMIT $3),
	counted AS (
		SELECT followee_id AS id, count(*) AS friends, min(friends.id) AS friend
		FROM friends, LATERAL (SELECT followee_id FROM follows WHERE follower_id = friends.id ORDER BY followee_id DESC LIMIT $3) f
		GROUP BY 1 ORDER BY 2 DESC, 1 DESC OFFSET 0)
	SELECT ` + suggestedPerson + `, '', 0, (SELECT name FROM accounts WHERE id = c.friend), c.friends
	FROM (SELECT * FROM counted WHERE ` + suggestible(`counted.id`) + ` ORDER BY friends DESC, id DESC LIMIT $2) c JOIN accounts a ON a.id = c.id
	ORDER BY c.friends DESC, c.id DESC`
