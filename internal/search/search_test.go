package search_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
	"pastime/internal/search"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is a site on which Mina has a public record for each note. The first is today's, and has the id 1.
type scene struct {
	*apptest.Site
	t     *testing.T
	mina  account.Viewer
	music int64
}

func newScene(t *testing.T, notes ...string) scene {
	t.Helper()
	s := scene{Site: apptest.New(t), t: t}
	s.mina = s.Person("mina")
	s.music = s.Hobby(s.mina, "Music", hobby.Public)
	for i, note := range notes {
		s.Record(s.mina, s.music, s.Today(s.mina)-day.Date(i), note)
	}
	return s
}

func (s scene) page(viewer account.Viewer, q search.Query) (ids []int64, next int64) {
	s.t.Helper()
	page, err := s.Search.Records(s.t.Context(), viewer, q)
	require.NoError(s.t, err)
	for _, card := range page.Cards {
		ids = append(ids, card.ID)
	}
	return ids, page.Next
}

func (s scene) requireFinds(viewer account.Viewer, text string, want ...int64) {
	s.t.Helper()
	ids, _ := s.page(viewer, search.Query{Text: text})
	require.Equal(s.t, want, ids, "searching for %q", text)
}

func (s scene) editToday(change record.Change) {
	s.t.Helper()
	_, err := s.Records.Save(s.t.Context(), s.mina, s.music, s.Today(s.mina), change)
	require.NoError(s.t, err)
}

func TestSearchFindsEveryWordHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	s := newScene(t, "기타를 연습했다", norm.NFD.String("등산을 했다"), "Café concert ❤️", "bar art")
	for text, want := range map[string][]int64{
		"기타": {1}, norm.NFD.String("기타"): {1}, "ㄱㅣㅌㅏ": {1}, "산": {2}, "했다": {2, 1}, "연습  기타": {1},
		"CAFE": {3}, "ｃｏｎ": {3}, "❤": {3}, "music": {4, 3, 2, 1}, "music bar": {4},
		"기타 등산": nil, "타기": nil, "bart": nil, "": nil, " \t": nil,
	} {
		s.requireFinds(account.Viewer{}, text, want...)
	}
}

func TestPunctuationIsTakenLiterally(t *testing.T) {
	t.Parallel()
	// The last note has every pair of characters in the queries, so only the recheck keeps it out.
	s := newScene(t, "100% done", "a_b", `a "quote"`, `back\slash`, "it's {a,b}", "1000 0% axb a_ _b")
	for text, want := range map[string][]int64{
		"100%": {1}, "a_b": {2}, `"`: {3}, `\`: {4}, `k\s`: {4}, "'": {5}, "{a,b}": {5}, "%": {6, 1}, "NULL": nil,
	} {
		s.requireFinds(account.Viewer{}, text, want...)
	}
}

func TestSearchFollowsEditsAndDeletions(t *testing.T) {
	t.Parallel()
	s := newScene(t, "first")
	s.editToday(record.Change{Activity: new("Scales")})
	s.requireFinds(s.mina, "first scales", 1)
	s.editToday(record.Change{Note: new("second")})
	s.requireFinds(s.mina, "first")
	s.requireFinds(s.mina, "second scales", 1)
	_, err := s.Records.Delete(t.Context(), s.mina, 1)
	require.NoError(t, err)
	s.requireFinds(s.mina, "second")
}

func TestSearchFindsOnlyWhatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	s := newScene(t, "song", "song")
	ben := s.Person("ben")
	for _, audience := range []hobby.Audience{hobby.Friends, hobby.Private} {
		s.editToday(record.Change{Audience: &audience})
		s.requireFinds(s.mina, "song", 2, 1)
		s.requireFinds(ben, "song", 2)
		s.requireFinds(account.Viewer{}, "song", 2)
	}
	s.SetStatus(s.mina, "suspended")
	s.requireFinds(ben, "song")
}

func TestPagesAreFullOfVisibleRecordsAndEndExactly(t *testing.T) {
	t.Parallel()
	s := newScene(t, slices.Repeat([]string{"song"}, 45)...)
	s.Env.Exec(t, `UPDATE records SET audience = 'private' WHERE id > 40`)
	var next int64
	for _, want := range [][3]int64{{40, 21, 21}, {20, 1, 0}} { // first, last and next
		var ids []int64
		ids, next = s.page(account.Viewer{}, search.Query{Text: "song", Before: next})
		require.Len(t, ids, search.PageSize)
		require.Equal(t, want, [3]int64{ids[0], ids[len(ids)-1], next})
	}
}

func TestAQueryThatIsTooLongOrNotTextIsRefused(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for text, message := range map[string]string{
		strings.Repeat("가", search.MaxQuery+1): "error.too_long", "a\x00": "error.not_text", "\xff": "error.not_text",
	} {
		_, err := s.Search.Records(t.Context(), s.mina, search.Query{Text: text})
		testenv.RequireRefused(t, err, "q", message)
	}
}

func TestSearchUsesAnIndexAndInlinesTheVisibilityRule(t *testing.T) {
	t.Parallel()
	s := newScene(t, "등산을 했다")
	words := record.Words("기타를 연습했다", "", "Music")
	s.Env.Exec(t, `
		WITH added AS (
			INSERT INTO records (hobby_id, account_id, day, sticker, minutes, audience, created_at)
			SELECT hobby_id, account_id, day - n, sticker, minutes, audience, created_at FROM records, generate_series(1, 8000) n
			RETURNING id)
		INSERT INTO record_words SELECT id, $1, $2 FROM added`, words, ngram.Index(words))
	for text, index := range map[string]string{"산": "record_words_by_gram", "등산": "record_words_by_gram", "기타": "record_words_pkey"} {
		plans := s.Env.Plans(t, func() { s.page(s.mina, search.Query{Text: text}) })
		require.Contains(t, plans, index, text)
		require.NotRegexp(t, `Function Scan on visible_|Seq Scan on (record_words|records)\b`, plans, text)
	}
}
