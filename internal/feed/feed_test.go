package feed_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
)

func TestHotListsEachRecordOnceTheRankedOnesFirst(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		records, ranked int64
		headings        []int
	}{
		"an empty site":              {},
		"no reaction":                {records: 25, headings: []int{0}},
		"one reaction":               {records: 25, ranked: 1, headings: []int{1}},
		"exactly a page is ranked":   {records: 40, ranked: 20, headings: []int{20}},
		"a hundred records tie":      {records: 100, ranked: 100},
		"exactly a snapshot's worth": {records: 1010, ranked: 1000, headings: []int{1000}},
		"more than a snapshot holds": {records: 1100, ranked: 1050, headings: []int{1050}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, int(c.records))
			s.cheer(0, 1, c.ranked)
			all, headings := s.scroll(feed.Hot, s.first(feed.Hot))
			require.Equal(t, slices.Concat(down(c.ranked, 1), down(c.records, c.ranked+1)), all)
			require.Equal(t, c.headings, headings)
		})
	}
}

func TestScoresThatChangeBetweenPagesNeitherRepeatNorSkipARecord(t *testing.T) {
	t.Parallel()
	s := newScene(t, 60)
	s.cheer(0, 1, 50)
	s.cheer(1, 41, 50)
	first := s.first(feed.Hot)

	s.cheer(1, 1, 5) // Unread records rise past the reader,
	s.cheer(2, 1, 5)
	s.cheer(2, 55, 55)                                          // a recent one gets ranked,
	s.Env.Exec(t, `DELETE FROM reactions WHERE record_id = 50`) // and a read one falls out.
	s.Settle()

	all, _ := s.scroll(feed.Hot, first)
	require.Equal(t, slices.Concat(down(50, 1), down(60, 51)), all)
	require.Equal(t, down(5, 1), ids(s.first(feed.Hot))[:5], "a new reader gets the new order")
}

func TestARecordThatFallsBelowTheSnapshotIsNotShownAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1030)
	s.cheer(0, 1, 1030)
	s.cheer(1, 1, 1)
	first := s.first(feed.Hot)
	require.NoError(t, s.Reactions.Delete(t.Context(), s.fans[1], 1))
	s.Settle()

	all, _ := s.scroll(feed.Hot, first)
	require.Equal(t, slices.Concat([]int64{1}, down(1030, 2)), all)
}

func TestAReaderGoesOnWhenTheSnapshotIsGone(t *testing.T) {
	t.Parallel()
	s := newScene(t, 70)
	s.cheer(0, 1, 45)
	s.cheer(1, 1, 25)
	first := s.first(feed.Hot)
	s.Env.EmptyRedis(t)
	s.Env.Clock.Add(time.Second)

	all, headings := s.scroll(feed.Hot, first)
	require.Equal(t, slices.Concat(down(25, 1), down(45, 26), down(70, 46)), all)
	require.Equal(t, []int{45}, headings)
}

func TestHotWorksWhileRedisIsDown(t *testing.T) {
	t.Parallel()
	s := newScene(t, 50)
	s.cheer(0, 1, 30)
	s.Site = apptest.On(t, s.Env.WithCacheDown(t))
	all, _ := s.scroll(feed.Hot, s.first(feed.Hot))
	require.Equal(t, slices.Concat(down(30, 1), down(50, 31)), all)
}

func TestAnUnchangedOrderIsStoredOnceAndExpires(t *testing.T) {
	t.Parallel()
	s := newScene(t, 30)
	s.cheer(0, 1, 30)
	next, keys := s.first(feed.Hot).Next, s.Env.Keys(t)
	s.Settle()
	require.Equal(t, next, s.first(feed.Hot).Next)
	require.ElementsMatch(t, keys, s.Env.Keys(t))
	s.Env.RequireKeysAsListed(t)
}

func TestNewGoesByTimeAndIsNotShiftedByALaterRecord(t *testing.T) {
	t.Parallel()
	s := newScene(t, 60)
	s.cheer(0, 1, 5)
	first := s.first(feed.Newest)
	latest := s.Record(s.author, s.guitar, s.Today(s.author), "")

	all, headings := s.scroll(feed.Newest, first)
	require.Equal(t, down(60, 1), all)
	require.Empty(t, headings)
	require.Equal(t, latest, ids(s.first(feed.Newest))[0])
}

func TestAHiddenRecordLeavesEveryFeedWithinASecond(t *testing.T) {
	t.Parallel()
	for name, hide := range map[string]func(scene) (int64, error){
		"deleted": func(s scene) (int64, error) { return s.Records.Delete(s.t.Context(), s.author, 2) },
		"made private": func(s scene) (int64, error) {
			saved, err := s.Records.Save(s.t.Context(), s.author, s.guitar, day.New(2000, 1, 3), record.Change{Audience: new(hobby.Private)})
			return saved.ID, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, 3)
			s.cheer(0, 2, 3)
			other := s
			other.Site = apptest.On(t, s.Env)
			requireFeeds := func(instance scene, want ...int64) {
				t.Helper()
				for _, sort := range byReactionsAndTime {
					require.Equal(t, want, ids(instance.first(sort)), sort)
				}
			}
			requireFeeds(s, 3, 2, 1)
			requireFeeds(other, 3, 2, 1)

			_, err := hide(s) // The ranking is left as it was: it must not be what hides the record.
			require.NoError(t, err)
			requireFeeds(s, 3, 1)
			s.Env.Clock.Add(time.Second)
			requireFeeds(other, 3, 1)
		})
	}
}

func TestAPageIsFullWhenTheTopOfTheRankingIsHidden(t *testing.T) {
	t.Parallel()
	s := newScene(t, 70)
	s.cheer(0, 1, 70)
	s.Env.Exec(t, `UPDATE records SET audience = 'friends' WHERE id > 25`)
	require.Equal(t, down(25, 6), ids(s.first(feed.Hot)))
}

func TestAFeedHoldsOnlyPublicRecordsEvenForTheirAuthor(t *testing.T) {
	t.Parallel()
	s := newScene(t, 3)
	s.cheer(0, 2, 2)
	s.Env.Exec(t, `UPDATE records SET audience = 'private' WHERE id > 1`)
	for _, sort := range byReactionsAndTime {
		page, err := s.Feed.Page(t.Context(), s.author, feed.Query{Sort: sort})
		require.NoError(t, err)
		require.Equal(t, []int64{1}, ids(page))
	}
}

func TestViewersShareAPageWithoutAskingTheServers(t *testing.T) {
	t.Parallel()
	s := newScene(t, 30)
	s.cheer(0, 1, 10)
	first := s.first(feed.Hot)
	require.Zero(t, s.Env.Watch(func() { require.Equal(t, first, s.first(feed.Hot)) }))
}

func TestACursorThatWasNeverIssuedIsHarmless(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"x", "1_true", "1_maybe_1_1", "1_true_-5_1", "1_true_99999999999999999999_1"} {
		_, err := feed.ParseCursor(link)
		require.ErrorIs(t, err, fault.ErrNotFound, link)
	}
	s := newScene(t, 1)
	for _, link := range []string{"", "ffffffffffffffff_true_9223372036854775807_-1", "3_false_9223372036854775807_5"} {
		cursor, err := feed.ParseCursor(link)
		require.NoError(t, err)
		for _, sort := range byReactionsAndTime {
			require.Equal(t, []int64{1}, ids(s.page(sort, cursor)), link)
		}
	}
}
