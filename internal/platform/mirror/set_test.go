package mirror_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/mirror"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
)

func TestASetFillsOnAMissWhateverItsSize(t *testing.T) {
	t.Parallel()
	tb := newTable(t, nil)
	for _, size := range []int64{0, 1, 1000, 2500} {
		tb.EmptyRedis(t)
		tb.rows = mirror.Members{}
		for id := range size {
			tb.commit(id+1, int(id%4)+1)
		}
		require.Equal(t, tb.rows, tb.read(tb.set()))
		tb.requireWarm()
	}
}

func TestAskGivesTheSameAnswersColdAndWarm(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	set := mirror.NewSet(env.Redis, rediskey.Reactions, env.Log, mirror.Query(env.DB,
		`SELECT owner, n, n + 1 FROM unnest($1::text[]) owner, generate_series(1, owner::int) n`))
	_, err := set.Ask(t.Context(), []string{"1"})
	require.NoError(t, err)
	ask := func() {
		answers, err := set.Ask(t.Context(), []string{"3", "1", "0", "3"}, 3, 1)
		require.NoError(t, err)
		require.Equal(t, []mirror.Answer{
			{Size: 3, Values: []int{4, 2}}, {Size: 1, Values: []int{0, 2}}, {Values: []int{0, 0}}, {Size: 3, Values: []int{4, 2}},
		}, answers)
	}
	require.Len(t, env.Watch(ask).Queries, 1, "misses load together")
	require.Equal(t, testenv.Work{RoundTrips: 1}, env.Watch(ask))
}

func TestReadNeverCutsASetShort(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{1: 1, 2: 1, 3: 1})
	for _, most := range []int{3, 3, 2, 0} {
		members, err := tb.set().Read(t.Context(), owner, most)
		require.NoError(t, err)
		require.Equal(t, tb.rows, members)
	}
}

func TestWritesMayArriveInAnyOrderOrTwice(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{})
	set := tb.set()
	for _, values := range [][3]int{{1, 2, 0}, {1, 0, 2}} {
		for _, arrivals := range [][]int{{0, 1, 2}, {2, 1, 0}, {1, 2, 0, 1}, {0, 2, 2, 1}} {
			tb.read(set)
			writes := []mirror.Write{tb.commit(7, values[0]), tb.commit(7, values[1]), tb.commit(7, values[2])}
			for _, i := range arrivals {
				set.Follow(t.Context(), owner, writes[i])
			}
			tb.requireWarm()
		}
	}
}

func TestAWriteToAColdSetDoesNotPassForTheWholeSet(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{1: 1})
	tb.set().Follow(t.Context(), owner, tb.commit(2, 1))
	require.Equal(t, tb.rows, tb.read(tb.set()))
}

func TestAWriteIsFollowedEvenIfTheBrowserHasLeft(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{})
	tb.read(tb.set())
	left, leave := context.WithCancel(t.Context())
	leave()
	tb.set().Follow(left, owner, tb.commit(1, 1))
	tb.requireWarm()
}

func TestAFillCatchesUpWithTheWritesThatRacedIt(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{1: 1, 2: 1, 3: 1, 4: 1})
	tb.duringNextLoad(func() {
		for _, w := range []mirror.Write{tb.commit(1, 0), tb.commit(2, 3), tb.commit(3, 0), tb.commit(3, 2), tb.commit(5, 1)} {
			tb.set().Follow(t.Context(), owner, w)
		}
		require.Equal(t, tb.rows, tb.read(tb.set()), "a half-filled set is not read")
	})
	tb.read(tb.set())
	tb.requireWarm()
}

func TestAFillDoesNotStayIfItsKeysWereLostMeanwhile(t *testing.T) {
	t.Parallel()
	evict := func(family *rediskey.Family) func(*table) {
		return func(tb *table) {
			for _, key := range tb.Keys(tb.t) {
				if tb.Redis.FamilyOf(key) == family {
					require.NoError(tb.t, tb.Redis.Cache.Unlink(tb.t.Context(), key).Err())
				}
			}
		}
	}
	drop := func(tb *table) { tb.set().Drop(tb.t.Context(), owner) }
	for name, lose := range map[string]func(*table){
		"dropped":                  drop,
		"dropped and filled again": func(tb *table) { drop(tb); tb.read(tb.set()) },
		"the set evicted":          evict(rediskey.Reactions),
		"the log evicted":          evict(rediskey.MirrorLog),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, mirror.Members{1: 1})
			tb.duringNextLoad(func() {
				tb.set().Follow(t.Context(), owner, tb.commit(1, 0))
				tb.set().Follow(t.Context(), owner, tb.commit(2, 1))
				lose(tb)
			})
			tb.read(tb.set())
			require.Equal(t, tb.rows, tb.read(tb.set()))
		})
	}
}

func TestAWriterDoesNotJoinALoadThatBeganBeforeTheirWrite(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{})
	set := tb.set()
	tb.duringNextLoad(func() {
		set.Follow(t.Context(), owner, tb.commit(1, 1))
		require.Equal(t, tb.rows, tb.read(set))
	})
	tb.read(set)
}

func TestAFailedLoadIsReportedAndNotKept(t *testing.T) {
	t.Parallel()
	tb := newTable(t, mirror.Members{1: 1})
	failure := errors.New("the database is away")
	tb.nextLoad = func() error { return failure }
	_, err := tb.set().Ask(t.Context(), []string{owner}, 1)
	require.ErrorIs(t, err, failure)
	require.Equal(t, tb.rows, tb.read(tb.set()))
}
