package search_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/search"
)

func TestEveryMatchOfALongHistoryIsFoundOnceAndInOrder(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	friend, member := s.Person("friend"), s.Person("member")
	s.Befriend(s.mina, friend)
	club := s.Club(s.mina, "Singers", member)
	member.InClub = true
	s.importRecords(s.DB, 1500, "dance")
	s.Env.Exec(t, `
		UPDATE records SET audience = ('{public,friends,private}'::audience[])[1 + id % 3], clubs = CASE WHEN id % 2 = 0 THEN ARRAY[$1::bigint] END`, club)
	require.NoError(t, s.Clubs.CatchUp(t.Context(), member))
	// One word is all through the history, and the other only at its start.
	for words, where := range map[string]string{"dance song": "record_id % 23 = 0", "dance lullaby": "record_id < 60 AND record_id % 23 <> 0"} {
		s.Env.Exec(t, `UPDATE record_words SET words = $1, grams = $2 WHERE `+where, words, ngram.Index(words))
	}

	for _, viewer := range []account.Viewer{s.mina, friend, member, {}} {
		for _, q := range []search.Query{{Text: "song"}, {Text: "lullaby"}, {Text: "song", Scope: search.Mine}, {Text: "lullaby", Scope: search.Mine}} {
			want, err := postgres.Values[int64](t.Context(), s.DB, `
				SELECT id FROM visible_records($1) JOIN record_words ON record_id = id
				WHERE strpos(words, $2) > 0 AND (NOT $3 OR account_id = $1) ORDER BY id DESC`, viewer.ID, q.Text, q.Scope == search.Mine)
			require.NoError(t, err)
			found := []int64{}
			for more := true; more; more = q.Before != 0 {
				var ids []int64
				ids, q.Before = s.page(viewer, q)
				found = append(found, ids...)
			}
			require.Equal(t, want, found, "%s searching for %+v", viewer.Username, q)
		}
	}
}
