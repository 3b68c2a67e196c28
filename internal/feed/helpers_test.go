package feed_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/testenv"
	"pastime/internal/viewcount"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var byReactionsAndTime = []feed.Sort{feed.Hot, feed.Newest}

// scene is a site whose public records have the ids 1 to n, the newest last.
type scene struct {
	*apptest.Site
	t      *testing.T
	author account.Viewer
	guitar int64
	fans   []account.Viewer

	// Who reads, and which tabs they are on.
	reader   account.Viewer
	category hobby.Category
	period   viewcount.Period
}

func newScene(t *testing.T, n int) scene {
	t.Helper()
	s := scene{Site: apptest.New(t), t: t}
	s.author, s.fans = s.Person("mina"), []account.Viewer{s.Person("ana"), s.Person("ben"), s.Person("cho")}
	s.guitar = s.Hobby(s.author, "Guitar", hobby.Public)
	// Records share their time in threes, so that pages end in the middle of a tie.
	s.Env.Exec(t, `
		INSERT INTO records (hobby_id, account_id, day, sticker, minutes, audience, created_at)
		SELECT $1, $2, date '2000-01-01' + n, 'happy', 0, 'public', timestamptz '2026-01-01Z' + n / 3 * interval '1.000001 s'
		FROM generate_series(1, $3::int) n ORDER BY n`, s.guitar, s.author.ID, n)
	return s
}

// cheer has a fan react to the records from first to last, and lets the ranking follow.
func (s scene) cheer(fan int, first, last int64) {
	s.t.Helper()
	s.Env.Exec(s.t, `INSERT INTO reactions SELECT id, $1, 1, true, $2 FROM records WHERE id BETWEEN $3 AND $4`,
		s.fans[fan].ID, s.Now(), first, last)
	s.Settle()
}

// page takes its cursor through a link, as a browser does.
func (s scene) page(sort feed.Sort, after feed.Cursor) feed.Page {
	s.t.Helper()
	after, err := feed.ParseCursor(after.String())
	require.NoError(s.t, err)
	page, err := s.Feed.Page(s.t.Context(), s.reader, feed.Query{Sort: sort, Category: s.category, Period: s.period, After: after})
	require.NoError(s.t, err)
	return page
}

func (s scene) first(sort feed.Sort) feed.Page { return s.page(sort, feed.Cursor{}) }

// scroll reads on from a page to the end. It returns every id, and the places that get the heading of recent records.
func (s scene) scroll(sort feed.Sort, page feed.Page) (all []int64, headings []int) {
	s.t.Helper()
	for ; ; page = s.page(sort, page.Next) {
		if page.RecentFrom >= 0 {
			headings = append(headings, len(all)+page.RecentFrom)
		}
		all = append(all, ids(page)...)
		if page.Next == (feed.Cursor{}) {
			return all, headings
		}
		require.Len(s.t, page.Cards, feed.PageSize, "only the last page may be short")
		require.Less(s.t, len(all), 5000, "the feed does not end")
	}
}

func ids(page feed.Page) (ids []int64) {
	for _, card := range page.Cards {
		ids = append(ids, card.ID)
	}
	return ids
}

// down returns the ids from high to low.
func down(high, low int64) (ids []int64) {
	for id := high; id >= low; id-- {
		ids = append(ids, id)
	}
	return ids
}
