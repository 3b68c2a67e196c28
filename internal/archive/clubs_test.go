package archive_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/challenge"
	"pastime/internal/settings"
)

func TestAnArchiveNamesOnesClubsAndBringsOnlyTheCards(t *testing.T) {
	t.Parallel()
	from, to := apptest.New(t), apptest.New(t)
	mina, ben := from.Person("mina"), from.Person("ben")
	id, today := from.Club(mina, "Sketchers", ben), from.Today(ben)
	_, err := from.Challenges.Create(t.Context(), mina, id, challenge.Change{Name: new("Windows"), First: new(today - 3), Last: new(today - 1), Prompts: new("Doors")})
	require.NoError(t, err)
	from.Record(ben, from.ClubHobby(ben, "Ink", id), today-2, "A door")
	_, err = from.Settings.Save(t.Context(), ben, settings.Change{Settings: account.Settings{Suggested: new(false)}})
	require.NoError(t, err)

	require.NoError(t, from.Clubs.CatchUpAll(t.Context()))

	hers, err := read(export(t, from, mina))
	require.NoError(t, err)
	assert.Equal(t, []string{"Doors"}, hers.Clubs[0].Challenges[0].Prompts)
	data := export(t, from, ben)
	his, err := read(data)
	require.NoError(t, err)
	assert.Equal(t, []string{"Ink"}, his.Clubs[0].Hobbies)
	assert.Empty(t, his.Clubs[0].Challenges, "a member may not read the prompts ahead")
	assert.Equal(t, []int64{id}, his.Hobbies[0].Records[0].Clubs)

	arrived := to.Person("ben")
	to.Club(arrived, "Another club, with the same id")
	for range 2 {
		mustBring(t, to, arrived, data)
	}
	cards, err := to.Challenges.Cards(t.Context(), arrived)
	require.NoError(t, err)
	require.Len(t, cards, 1)
	assert.Equal(t, []any{"Sketchers", "Windows", 1}, []any{cards[0].Club, cards[0].Name, cards[0].Days})
	assert.Zero(t, to.Env.Count(t, `SELECT count(clubs) FROM records`))
	assert.Zero(t, to.Env.Count(t, `SELECT count(*) FROM accounts WHERE suggested`))
}
