package rank_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/internal/rank"
)

const days = 24 * time.Hour

func TestAReactionCountsForExactlyThirtyDays(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.React(s.records[0], s.fans[0])

	s.Env.Clock.Add(30 * days)
	require.NoError(t, s.Ranking.CatchUp(t.Context()))
	requireRanking(t, s.Site, entry(s.records[0], 1))

	s.Env.Clock.Add(time.Microsecond)
	require.NoError(t, s.Ranking.CatchUp(t.Context()))
	requireRanking(t, s.Site)
}

func TestWithdrawingAReactionOlderThanThirtyDaysLeavesTheScore(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.React(s.records[0], s.fans[0])
	s.Settle()
	s.Env.Clock.Add(31 * days)
	s.React(s.records[0], s.fans[1])
	s.Settle()
	requireRanking(t, s.Site, entry(s.records[0], 1))

	require.NoError(t, s.Reactions.Delete(t.Context(), s.fans[0], s.records[0]))
	s.Settle()
	requireRanking(t, s.Site, entry(s.records[0], 1))
}

func TestScoresAreRightAfterThreeDaysDown(t *testing.T) {
	t.Parallel()
	s := newScene(t, 2)
	s.React(s.records[0], s.fans[0], s.fans[1])
	s.Env.Clock.Add(2 * days)
	s.React(s.records[0], s.fans[2])
	s.Env.Clock.Add(26 * days)
	s.Settle()
	s.React(s.records[1], s.fans[0], s.fans[1]) // still in the outbox when the site stops

	s.Env.Clock.Add(3 * days)
	restarted := apptest.On(t, s.Env)
	require.NoError(t, restarted.Ranking.CatchUp(t.Context()))
	requireRanking(t, restarted, entry(s.records[1], 2), entry(s.records[0], 1))
}

func TestATieGoesToTheNewerRecord(t *testing.T) {
	t.Parallel()
	s := newScene(t, 10)
	require.Equal(t, []int64{9, 10}, s.records[8:], "as text, 9 would sort after 10")
	s.React(10, s.fans[0])
	s.React(9, s.fans[0])
	s.Settle()
	requireRanking(t, s.Site, entry(10, 1), entry(9, 1))
}

func TestReadersUseRedisOnlyWhileItsStampIsFresh(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.React(s.records[0], s.fans[0])
	s.Settle()
	s.putInRedis(t, s.records[0], 7) // to tell the two sources apart
	fromRedis, fromTable := []rank.Entry{entry(s.records[0], 7)}, []rank.Entry{entry(s.records[0], 1)}

	require.Empty(t, s.Env.Watch(func() { require.Equal(t, fromRedis, top(t, s.Site)) }).Queries)
	require.Equal(t, fromTable, top(t, apptest.On(t, s.Env.WithCacheDown(t))), "Redis is down")
	s.Env.Clock.Add(5 * time.Second)
	require.Equal(t, fromTable, top(t, s.Site), "the stamp is old")
	s.Env.EmptyRedis(t)
	require.Equal(t, fromTable, top(t, s.Site), "the stamp is missing")
}

func TestTheTableKeepsUpWhileRedisIsDown(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	down := apptest.On(t, s.Env.WithCacheDown(t))
	down.React(s.records[0], s.fans[0])
	require.Error(t, down.Ranking.CatchUp(t.Context()))
	require.Equal(t, []rank.Entry{entry(s.records[0], 1)}, top(t, down))
}

func TestAnEmptyRedisIsRebuiltFromManyBatches(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.Env.Exec(t, `
		INSERT INTO records (hobby_id, account_id, day, sticker, minutes, audience, created_at)
		SELECT hobby_id, account_id, day - n, sticker, minutes, audience, created_at FROM records, generate_series(1, 2499) n`)
	s.Env.Exec(t, `INSERT INTO reactions SELECT id, $1, 1, true, $2 FROM records`, s.fans[0].ID, s.Now())
	s.Settle()
	s.Env.EmptyRedis(t)
	s.Settle()

	var want []rank.Entry
	for id := int64(2500); id > 0; id-- {
		want = append(want, entry(id, 1))
	}
	requireRanking(t, s.Site, want...)
}

func TestASetThatIsAheadOfTheTableIsThrownAway(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.React(s.records[0], s.fans[0])
	s.Settle()
	s.putInRedis(t, 99, 5)
	require.NoError(t, s.Redis.Cache.ZIncrBy(t.Context(), setKey(s.Site), -1000, "cursor").Err())
	s.Settle()
	requireRanking(t, s.Site, entry(s.records[0], 1))
}

func TestAnIdleSiteWritesNothingToPostgreSQL(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	s.React(s.records[0], s.fans[0])
	s.Settle()
	for _, query := range s.Env.Watch(s.Settle).Queries {
		require.NotRegexp(t, `INSERT|UPDATE|DELETE`, query.SQL)
	}
}

func TestAReactionThatCommitsAfterALaterOneIsNotMissed(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	slow, err := s.DB.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = slow.Rollback(t.Context()) }()
	require.NoError(t, postgres.Exec(t.Context(), slow,
		`INSERT INTO reactions VALUES ($1, $2, 1, true, $3)`, s.records[0], s.fans[0].ID, s.Now()))
	s.React(s.records[0], s.fans[1])
	s.Settle()

	require.NoError(t, slow.Commit(t.Context()))
	s.Settle()
	requireRanking(t, s.Site, entry(s.records[0], 2))
}

func TestRunFollowsReactionsUntilItIsStopped(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Ranking.Run(ctx) })
	defer running.Wait()
	defer stop()

	s.React(s.records[0], s.fans[0])
	require.Eventually(t, func() bool {
		return s.Redis.Cache.ZCount(ctx, setKey(s.Site), "1", "1").Val() == 1
	}, 20*time.Second, 10*time.Millisecond)
}

func TestTwoInstancesStayExactUnderConcurrentWriters(t *testing.T) {
	t.Parallel()
	s := newScene(t, 3)
	ctx, instances := t.Context(), []*apptest.Site{s.Site, apptest.On(t, s.Env)}
	write := func(fan int) (err error) {
		for round := range 10 {
			for _, id := range s.records {
				site := instances[(fan+round)%2]
				err = errors.Join(err, site.Reactions.Delete(ctx, s.fans[fan], id), site.Reactions.Put(ctx, s.fans[fan], id, nil))
			}
		}
		for _, id := range s.records[:fan] {
			err = errors.Join(err, s.Reactions.Delete(ctx, s.fans[fan], id))
		}
		return err
	}
	writing, finish := context.WithCancel(ctx)
	var background sync.WaitGroup
	var failures [3]error
	for i, step := range []func(context.Context) error{instances[0].Ranking.CatchUp, instances[1].Ranking.CatchUp, s.Ranking.Audit} {
		background.Go(func() {
			for again := true; again && failures[i] == nil; again = writing.Err() == nil {
				failures[i] = step(ctx)
			}
		})
	}
	t.Cleanup(background.Wait)
	testenv.Together(t, len(s.fans), write)
	finish()
	background.Wait()
	require.NoError(t, errors.Join(failures[:]...))

	s.Settle()
	requireRanking(t, s.Site, entry(s.records[2], 3), entry(s.records[1], 2), entry(s.records[0], 1))
	require.Zero(t, s.Env.Count(t, `SELECT sum(table_wrong + redis_wrong) FROM ranking_audits`), "no audit had anything to repair")
}
