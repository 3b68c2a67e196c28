package demo_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/demo"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/search"
	"pastime/internal/viewcount"
)

func TestTheServicesWorkOnASeededSite(t *testing.T) {
	t.Parallel()
	const password = "a long demo password"
	ctx, site := t.Context(), apptest.New(t)
	hash, err := site.Accounts.HashPassword(ctx, password)
	require.NoError(t, err)
	counts, err := demo.Seed(ctx, site.DB, demo.Options{Accounts: 200, PasswordHash: hash, Now: site.Now()})
	require.NoError(t, err)
	site.Settle()

	t.Run("the ranking matches a recount", func(t *testing.T) {
		report, err := site.Ranking.Verify(ctx)
		require.NoError(t, err)
		assert.True(t, report.InStep())
		assert.Greater(t, report.Ranked, 200)
	})

	t.Run("the admin has a year of three hobbies and one is done today", func(t *testing.T) {
		id, err := site.Accounts.Authenticate(ctx, demo.Username, password)
		require.NoError(t, err)
		admin, err := site.Accounts.Viewer(ctx, id)
		require.NoError(t, err)
		assert.True(t, admin.Admin)
		badge := site.Frame(admin).Badge
		assert.Equal(t, hobby.Badge{Done: 1, Total: 3}, badge)
		dashboard, err := site.Progress.Dashboard(ctx, admin)
		require.NoError(t, err)
		for i, perWeek := range []int{7, 3, 4} {
			assert.InEpsilon(t, 52*perWeek, dashboard.Tiles[i].Stickers, 0.2)
			assert.NotZero(t, dashboard.Tiles[i].Streak.Current)
		}
		assert.NotEmpty(t, dashboard.Memories)
		assert.Positive(t, dashboard.Tiles[1].WeekAmount)
		assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM timers`))
	})

	t.Run("the hot feed has drawn pictures, and the admin has friends today", func(t *testing.T) {
		require.NoError(t, demo.AddPictures(ctx, site.DB, site.Accounts, site.Records))
		admin, err := site.Accounts.Viewer(ctx, 1)
		require.NoError(t, err)
		hot, err := site.Feed.Page(ctx, admin, feed.Query{Sort: feed.Hot})
		require.NoError(t, err)
		assert.True(t, slices.ContainsFunc(hot.Cards, func(c card.Card) bool { return len(c.Photos()) > 0 }))
		friends, err := site.Feed.FriendsToday(ctx, admin)
		require.NoError(t, err)
		assert.NotEmpty(t, friends)
	})

	t.Run("the most viewed fill a page", func(t *testing.T) {
		page, err := site.Feed.Page(ctx, account.Viewer{}, feed.Query{Sort: feed.Viewed, Period: viewcount.Week})
		require.NoError(t, err)
		assert.Len(t, page.Cards, feed.PageSize)
	})

	t.Run("a feed's first page is full and repeats no note", func(t *testing.T) {
		for _, sort := range []feed.Sort{feed.Hot, feed.Newest} {
			page, err := site.Feed.Page(ctx, account.Viewer{}, feed.Query{Sort: sort})
			require.NoError(t, err)
			require.Len(t, page.Cards, feed.PageSize)
			seen := map[string]bool{}
			for _, card := range page.Cards {
				opening, _, _ := strings.Cut(card.Note, ".")
				assert.False(t, opening != "" && seen[opening], opening)
				seen[opening] = true
			}
		}
	})

	t.Run("search finds notes, activities and hobbies in both languages", func(t *testing.T) {
		for _, text := range []string{"metronome", "fingerpicking", "GUITAR", "김밥", "둘레길", "산"} {
			page, err := site.Search.Records(ctx, account.Viewer{}, search.Query{Text: text})
			require.NoError(t, err)
			assert.NotEmpty(t, page.Cards, text)
		}
	})

	t.Run("a newcomer's rows follow the seeded ones", func(t *testing.T) {
		newcomer := site.Person("ada")
		hobbyID := site.Hobby(newcomer, "Juggling", hobby.Public)
		recordID := site.Record(newcomer, hobbyID, site.Today(newcomer), "Three balls")
		assert.EqualValues(t, counts.Accounts+1, newcomer.ID)
		assert.EqualValues(t, counts.Hobbies+1, hobbyID)
		assert.Greater(t, recordID, int64(counts.Records))
	})
}
