package card_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/postgres"
)

// mixedHistory has Mina's 120 records of two hobbies, of every audience, and someone in each relation to her.
func mixedHistory(t *testing.T) (site *apptest.Site, mina account.Viewer, viewers []account.Viewer) {
	t.Helper()
	site = apptest.New(t)
	mina = site.Person("mina")
	friend, member, blocked, reporter := site.Person("friend"), site.Person("member"), site.Person("blocked"), site.Person("reporter")
	site.Befriend(mina, friend)
	site.Block(mina, blocked)
	club := site.Club(mina, "Sketchers", member)
	site.Env.Exec(t, `
		INSERT INTO records (hobby_id, account_id, day, sticker, minutes, audience, hidden, clubs, created_at)
		SELECT hobby, $1, date '2020-01-01' + n * 37 % 101, 'calm', 0, ('{public,friends,private}'::audience[])[1 + n % 3], n % 11 = 0,
			CASE WHEN n % 5 = 0 THEN ARRAY[$2::bigint] END, now()
		FROM unnest($3::bigint[]) hobby, generate_series(1, 60) n`,
		mina.ID, club, []int64{site.Hobby(mina, "Guitar", hobby.Public), site.Hobby(mina, "Chess", hobby.Private)})
	site.Env.Exec(t, `
		INSERT INTO reports (reporter_id, target, target_id, author_id, reason, detail, evidence, created_at)
		SELECT $1, 'record', id, account_id, 'spam', '', '{}', now() FROM records WHERE id % 7 = 0`, reporter.ID)
	return site, mina, []account.Viewer{{}, mina, friend, member, blocked, reporter}
}

func TestOneAuthorsRecordsFollowTheSameRule(t *testing.T) {
	t.Parallel()
	site, mina, viewers := mixedHistory(t)
	seen := func(from string, viewer account.Viewer, author int64) []int64 {
		ids, err := postgres.Values[int64](t.Context(), site.DB, `SELECT id FROM `+from+` ORDER BY id`, viewer.ID, author)
		require.NoError(t, err)
		return ids
	}
	sizes := map[int]bool{}
	for _, status := range []string{"active", "suspended"} {
		site.SetStatus(mina, status)
		for _, viewer := range viewers {
			for _, author := range []int64{mina.ID, viewer.ID} {
				want := seen(`visible_records($1) WHERE account_id = $2`, viewer, author)
				require.Equal(t, want, seen(`visible_records_of($1, $2)`, viewer, author), viewer.Username)
				sizes[len(want)] = true
			}
		}
	}
	require.Len(t, sizes, len(viewers), "each sees a different share")
}

func TestAHobbyWithoutPublicRecordsIsNumberedForFriends(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, friend := site.Person("mina"), site.Person("friend")
	site.Befriend(mina, friend)
	guitar := site.Hobby(mina, "Guitar", hobby.Friends)
	site.Record(mina, guitar, site.Today(mina)-1, "")

	second, err := site.Cards.Get(t.Context(), friend, site.Record(mina, guitar, site.Today(mina), ""))

	require.NoError(t, err)
	require.Equal(t, 2, second.Number)
}

func TestACardsNumberDoesNotDependOnItsNeighboursInTheList(t *testing.T) {
	t.Parallel()
	site, _, viewers := mixedHistory(t)
	dice := rand.New(rand.NewPCG(26, 0))
	for _, viewer := range viewers {
		for _, size := range []int{1, 5, 40, 200} {
			ids := make([]int64, size)
			for i := range ids {
				ids[i] = 1 + dice.Int64N(120)
			}
			want, err := postgres.Values[[2]int64](t.Context(), site.DB, `
				SELECT ARRAY[id, (
					SELECT count(*) FROM visible_records($1) e
					WHERE e.hobby_id = r.hobby_id AND e.day <= r.day AND (e.audience = 'public' AND r.audience = 'public' OR r.account_id = $1))]
				FROM unnest($2::bigint[]) WITH ORDINALITY wanted (id, place) JOIN visible_records($1) r USING (id) ORDER BY place`, viewer.ID, ids)
			require.NoError(t, err)

			cards, err := site.Cards.List(t.Context(), viewer, ids)

			require.NoError(t, err)
			got := [][2]int64{}
			for _, c := range cards {
				got = append(got, [2]int64{c.ID, int64(c.Number)})
			}
			require.Equal(t, want, got, viewer.Username)
		}
	}
}
