package hobby_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
)

func TestAHobbyIsReadOnlyByItsAudience(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, ben := site.Person("mina"), site.Person("ben")
	var all []int64
	for _, audience := range hobby.Audiences {
		all = append(all, site.Hobby(mina, string(audience), audience))
	}
	for name, c := range map[string]struct {
		viewer  account.Viewer
		status  string
		visible []int64
	}{
		"the owner":       {mina, "active", all},
		"a stranger":      {ben, "active", all[2:]},
		"signed out":      {account.Viewer{}, "active", all[2:]},
		"owner suspended": {ben, "suspended", nil},
	} {
		site.SetStatus(mina, c.status)
		hobbies, err := site.Hobbies.Of(t.Context(), c.viewer, mina.ID)
		require.NoError(t, err)
		var listed []int64
		for _, h := range hobbies {
			listed = append(listed, h.ID)
		}
		require.Equal(t, c.visible, listed, name)
		for _, id := range all {
			_, err = site.Hobbies.Visible(t.Context(), c.viewer, id)
			require.ErrorIs(t, err, notFoundUnless(slices.Contains(c.visible, id)), name)
			_, err = site.Hobbies.Own(t.Context(), c.viewer, id)
			require.ErrorIs(t, err, notFoundUnless(c.viewer == mina), name)
		}
	}
}

func notFoundUnless(allowed bool) error {
	if allowed {
		return nil
	}
	return fault.ErrNotFound
}

func TestActivitiesAreOfferedToTheirOwnerTheMostDoneFirst(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	guitar := site.Hobby(mina, "Guitar", hobby.Public)
	for i, line := range []string{"Scales", " Scales ", "", "Chords"} {
		_, err := site.Records.Save(t.Context(), mina, guitar, site.Today(mina)-day.Date(i), record.Change{Activity: &line})
		require.NoError(t, err)
	}
	activities, err := site.Hobbies.Activities(t.Context(), mina, guitar)
	require.NoError(t, err)
	for i := range activities {
		activities[i].ID = 0
	}
	require.Equal(t, []hobby.Activity{{Name: "Scales", Times: 2}, {Name: "Chords", Times: 1}}, activities)

	activities, err = site.Hobbies.Activities(t.Context(), site.Person("ben"), guitar)
	require.NoError(t, err)
	require.Empty(t, activities)
}

func TestAnActivityPastTheLimitIsRecordedButNotOffered(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	guitar := site.Hobby(mina, "Guitar", hobby.Public)
	site.Env.Exec(t, `INSERT INTO activities (hobby_id, name) SELECT $1, n FROM generate_series(1, $2::int) n`, guitar, hobby.MaxActivities)
	_, err := site.Records.Save(t.Context(), mina, guitar, site.Today(mina), record.Change{Activity: new("Scales")})
	require.NoError(t, err)
	require.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM records WHERE activity = 'Scales'`))
	require.Equal(t, hobby.MaxActivities, site.Env.Count(t, `SELECT count(*) FROM activities`))
}
