package search_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/search"
)

func (s scene) submit(texts ...string) {
	for _, text := range texts {
		require.NoError(s.t, s.Search.Remember(s.t.Context(), s.mina, search.Query{Text: text}))
	}
}

func (s scene) requireRecent(want ...string) {
	s.t.Helper()
	recent, err := s.Search.Recent(s.t.Context(), s.mina)
	require.NoError(s.t, err)
	require.Equal(s.t, want, recent)
}

func TestRecentSearchesGoNewestFirstWithoutDuplicates(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.submit("cafe", "기타", "b", " Café ", "기타", " ")
	s.requireRecent("기타", "Café", "b")
	s.Env.RequireKeysAsListed(t)
}

func TestTwentySearchesAreKeptAndFiveShown(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for n := 1; n <= 25; n++ {
		s.submit(strconv.Itoa(n))
	}
	s.requireRecent("25", "24", "23", "22", "21")
	for n := 8; n <= 25; n++ {
		require.NoError(t, s.Search.RemoveRecent(t.Context(), s.mina, strconv.Itoa(n)))
	}
	s.requireRecent("7", "6")
}

func TestRecentSearchesGoThirtyDaysAfterTheLast(t *testing.T) {
	t.Parallel()
	s, almost := newScene(t), 30*24*time.Hour-time.Second
	s.submit("a")
	s.Env.Clock.Add(almost)
	s.submit("b")
	s.Env.Clock.Add(almost)
	s.requireRecent("b", "a")
	s.Env.Clock.Add(time.Second)
	s.requireRecent()
	s.submit("c")
	s.requireRecent("c")
}
