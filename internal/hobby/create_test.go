package hobby_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestANewHobbyHasWhatWasChosenAndIsOtherwisePrivateAndDaily(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	target := func(perWeek int) []hobby.Target {
		return []hobby.Target{{Since: site.Today(mina), Rhythm: hobby.Rhythm{PerWeek: perWeek}}}
	}
	for _, c := range []struct {
		change hobby.Change
		want   hobby.Hobby
	}{
		{
			hobby.Change{Name: new("  Bass \n guitar ")},
			hobby.Hobby{Name: "Bass guitar", Category: hobby.Other, Colour: "amber", GoalDays: 66, Audience: hobby.Private, Targets: target(7)},
		},
		{
			hobby.Change{
				Name: new("등산"), Category: new(hobby.Category("outdoors")), Colour: new(hobby.Colour("sky")),
				Purpose: new("Air"), Minutes: new(90), Rhythm: &hobby.Rhythm{PerWeek: 2}, GoalDays: new(0), Audience: new(hobby.Public),
			},
			hobby.Hobby{Name: "등산", Category: "outdoors", Colour: "sky", Purpose: "Air", Minutes: 90, Audience: hobby.Public, Targets: target(2)},
		},
	} {
		id, err := site.Hobbies.Create(t.Context(), mina, c.change)
		require.NoError(t, err)
		got, err := site.Hobbies.Own(t.Context(), mina, id)
		require.NoError(t, err)
		c.want.ID, c.want.AccountID = id, mina.ID
		require.Equal(t, c.want, got)
	}
}

func TestCreateRefusesABadFieldByName(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, name := site.Person("mina"), new("Chess")
	site.Hobby(mina, "Café", hobby.Public)
	site.SetArchived(site.Hobby(mina, "Piano", hobby.Private))
	for _, c := range []struct {
		change         hobby.Change
		field, message string
	}{
		{hobby.Change{}, "name", "hobby.unnamed"},
		{hobby.Change{Category: new(hobby.Other)}, "name", "error.required"},
		{hobby.Change{Name: new(" \t")}, "name", "hobby.unnamed"},
		{hobby.Change{Name: new(strings.Repeat("가", hobby.MaxName+1))}, "name", "error.too_long"},
		{hobby.Change{Name: new("CAFÉ")}, "name", "hobby.name_taken"},
		{hobby.Change{Name: new("Café"), Audience: new(hobby.Private)}, "name", "hobby.name_taken"},
		{hobby.Change{Name: new("Piano")}, "name", hobby.NameArchived},
		{hobby.Change{Name: name, Category: new(hobby.Category("x"))}, "category", "error.not_a_choice"},
		{hobby.Change{Name: name, Colour: new(hobby.Colour("x"))}, "colour", "error.not_a_choice"},
		{hobby.Change{Name: name, Audience: new(hobby.Audience(""))}, "audience", "error.not_a_choice"},
		{hobby.Change{Name: name, Purpose: new("\x00")}, "purpose", "error.not_text"},
		{hobby.Change{Name: name, Minutes: new(hobby.MaxMinutes + 1)}, "minutes", "error.too_big"},
		{hobby.Change{Name: name, Rhythm: &hobby.Rhythm{PerWeek: 0}}, "per_week", "error.too_small"},
		{hobby.Change{Name: name, Rhythm: &hobby.Rhythm{PerWeek: 8}}, "per_week", "error.too_big"},
		{hobby.Change{Name: name, GoalDays: new(-1)}, "goal_days", "error.too_small"},
	} {
		_, err := site.Hobbies.Create(t.Context(), mina, c.change)
		testenv.RequireRefused(t, err, c.field, c.message)
	}
}

func TestIdenticalRequestsMakeOneHobby(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, ids := site.Person("mina"), make([]int64, 4)
	testenv.Together(t, len(ids), func(i int) (err error) {
		ids[i], err = site.Hobbies.Create(t.Context(), mina, hobby.Change{Name: new("Guitar")})
		return err
	})
	require.Len(t, slices.Compact(ids), 1)
	require.NotEqual(t, ids[0], site.Hobby(site.Person("ben"), "Guitar", hobby.Private), "a name is taken only for its owner")
}

func TestOnlyAnActiveAccountStartsAHobby(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	site.Hobby(mina, "Guitar", hobby.Private)
	site.SetStatus(mina, "suspended")
	for _, viewer := range []account.Viewer{mina, {}} {
		for _, name := range []string{"Chess", "Guitar"} {
			_, err := site.Hobbies.Create(t.Context(), viewer, hobby.Change{Name: &name})
			require.ErrorIs(t, err, fault.ErrNotFound, name)
		}
	}
}

func TestTheLimitsHoldWhenRequestsArriveTogether(t *testing.T) {
	t.Parallel()
	for message, c := range map[string]struct {
		limit    int
		archived bool
	}{"hobby.too_many_active": {hobby.MaxActive, false}, "hobby.too_many": {hobby.MaxInAll, true}} {
		t.Run(message, func(t *testing.T) {
			t.Parallel()
			site := apptest.New(t)
			mina, errs := site.Person("mina"), make([]error, 4)
			site.Env.Exec(t, `
				INSERT INTO hobbies (account_id, name, name_key, category, colour, goal_days, audience, position, archived, created_at)
				SELECT $1, n, n, 'games', 'mint', 0, 'public', n, $3, $4 FROM generate_series(2, $2::int) n`,
				mina.ID, c.limit, c.archived, site.Now())
			testenv.Together(t, len(errs), func(i int) error {
				_, errs[i] = site.Hobbies.Create(t.Context(), mina, hobby.Change{Name: new(fmt.Sprint("New ", i))})
				return nil
			})
			require.Equal(t, c.limit, site.Env.Count(t, `SELECT count(*) FROM hobbies`))
			for _, err := range slices.DeleteFunc(errs, func(err error) bool { return err == nil }) {
				testenv.RequireRefused(t, err, "", message)
			}
		})
	}
}
