package rank_test

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
	"pastime/internal/rank"
)

// The property test is repeatable unless asked to explore: go test ./internal/rank -rapid.seed=0 -rapid.checks=1000
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "25", "steps": "60", "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
	testenv.Main(m)
}

// scene is a site with one author's public records, oldest first, and three people to react to them.
type scene struct {
	*apptest.Site
	author  account.Viewer
	records []int64
	fans    []account.Viewer
}

func newScene(t *testing.T, records int) scene {
	t.Helper()
	s := scene{Site: apptest.New(t)}
	s.author, s.fans = s.Person("mina"), people(s.Site, 3)
	guitar := s.Hobby(s.author, "Guitar", hobby.Public)
	for i := range records {
		s.records = append(s.records, s.Record(s.author, guitar, s.Today(s.author)-day.Date(i), ""))
	}
	return s
}

func people(site *apptest.Site, n int) []account.Viewer {
	all := make([]account.Viewer, n)
	for i := range all {
		all[i] = site.Person(fmt.Sprint("person", i))
	}
	return all
}

func entry(recordID, score int64) rank.Entry { return rank.Entry{RecordID: recordID, Score: score} }

func setKey(site *apptest.Site) string { return site.Redis.Key(rediskey.Ranking, "30d") }

// putInRedis changes a score behind the projector's back.
func (s scene) putInRedis(t *testing.T, recordID int64, score float64) {
	t.Helper()
	z := redis.Z{Member: fmt.Sprintf("%015d", recordID), Score: score}
	require.NoError(t, s.Redis.Cache.ZAdd(t.Context(), setKey(s.Site), z).Err())
}

func top(t *testing.T, site *apptest.Site) []rank.Entry {
	t.Helper()
	entries, err := site.Ranking.Top(t.Context(), 10)
	require.NoError(t, err)
	return entries
}

// requireRanking reads Redis and the table directly, as Top would hide a wrong one behind the other.
func requireRanking(t testingT, site *apptest.Site, want ...rank.Entry) {
	t.Helper()
	want = append([]rank.Entry{}, want...)
	inTable, err := site.Ranking.After(t.Context(), rank.Start, 10_000)
	require.NoError(t, err)
	require.Equal(t, want, inTable, "in the table")

	members, err := site.Redis.Cache.ZRevRangeWithScores(t.Context(), setKey(site), 0, -1).Result()
	require.NoError(t, err)
	inRedis := []rank.Entry{}
	for _, z := range members {
		if id, err := strconv.ParseInt(z.Member.(string), 10, 64); err == nil {
			inRedis = append(inRedis, entry(id, int64(z.Score)))
		}
	}
	require.Equal(t, want, inRedis, "in Redis")
}

// testingT is a *testing.T or a *rapid.T.
type testingT interface {
	require.TestingT
	Helper()
	Context() context.Context
}
