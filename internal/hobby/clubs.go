package hobby

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/platform/postgres"
)

// Clubs is a set of clubs: their ids in order, with commas between. As text it can be compared, as a form's other fields are.
type Clubs string

// ClubsOf returns the set of some ids. It leaves out 0.
func ClubsOf(ids ...int64) Clubs {
	var written []string
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if id != 0 {
			written = append(written, strconv.FormatInt(id, 10))
		}
	}
	return Clubs(strings.Join(written, ","))
}

// IDs lists the set. It is never nil, which to SQL would be NULL.
func (c Clubs) IDs() []int64 {
	ids := []int64{}
	for written := range strings.SplitSeq(string(c), ",") {
		if id, err := strconv.ParseInt(written, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// Has reports whether a club is in the set.
func (c Clubs) Has(id int64) bool { return slices.Contains(c.IDs(), id) }

// Without returns those that are not in another set.
func (c Clubs) Without(other Clubs) Clubs { return ClubsOf(slices.DeleteFunc(c.IDs(), other.Has)...) }

// Link has the new records of one of owner's hobbies shared with a club. The caller holds the club, and has checked that they are in it.
func Link(ctx context.Context, tx *postgres.Tx, owner, id, club int64) error {
	return postgres.ExecOne(ctx, tx, `
		UPDATE hobbies SET clubs = ARRAY(SELECT DISTINCT unnest(clubs || $3::bigint) ORDER BY 1) WHERE account_id = $1 AND id = $2`, owner, id, club)
}

// Unlink undoes Link.
func Unlink(ctx context.Context, db postgres.DB, owner, id, club int64) error {
	return postgres.ExecOne(ctx, db, `UPDATE hobbies SET clubs = nullif(array_remove(clubs, $3), '{}') WHERE account_id = $1 AND id = $2`, owner, id, club)
}

// UnlinkAll unlinks every hobby of some people from a club. It holds them all, so none of their days is saved until tx ends.
func UnlinkAll(ctx context.Context, tx *postgres.Tx, club int64, owners ...int64) error {
	return postgres.Exec(ctx, tx, `
		UPDATE hobbies SET clubs = nullif(array_remove(clubs, $1), '{}')
		WHERE id IN (SELECT id FROM hobbies WHERE account_id = ANY($2) ORDER BY id FOR NO KEY UPDATE)`, club, owners)
}

// ClubChoice is what a hobby's form says about its clubs. With the zero ClubChoice, narrowing it to Private leaves them.
type ClubChoice int

// The choices.
const (
	KeepClubs  ClubChoice = iota + 1
	LeaveClubs            // and take its records out of them
)

func unlinkFromAll(ctx context.Context, db postgres.DB, id int64) error {
	return postgres.Exec(ctx, db, `UPDATE hobbies SET clubs = NULL WHERE id = $1`, id)
}
