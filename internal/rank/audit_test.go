package rank_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/rank"
)

// Each fault strikes a ranking in which record 1 has a score of 2 and record 2 has none.
var faults = []struct {
	name         string
	strike       func(*testing.T, scene)
	table, redis []rank.Difference
}{
	{
		name: "a wrong score in Redis",
		strike: func(t *testing.T, s scene) {
			t.Helper()
			s.putInRedis(t, 1, 9)
		},
		redis: []rank.Difference{{RecordID: 1, Found: 9, Recount: 2}},
	},
	{
		name: "a stray member in Redis",
		strike: func(t *testing.T, s scene) {
			t.Helper()
			s.putInRedis(t, 2, 4)
		},
		redis: []rank.Difference{{RecordID: 2, Found: 4}},
	},
	{
		name: "a wrong row",
		strike: func(t *testing.T, s scene) {
			t.Helper()
			s.Env.Exec(t, `UPDATE ranking_scores SET reactions = 5, score = 5`)
		},
		table: []rank.Difference{{RecordID: 1, Found: 5, Recount: 2}},
	},
	{
		name: "a missing row",
		strike: func(t *testing.T, s scene) {
			t.Helper()
			s.Env.Exec(t, `DELETE FROM ranking_scores`)
		},
		table: []rank.Difference{{RecordID: 1, Recount: 2}},
		redis: []rank.Difference{{RecordID: 1, Recount: 2}},
	},
	{
		name: "a stray row that reached Redis",
		strike: func(t *testing.T, s scene) {
			t.Helper()
			s.Env.Exec(t, `DELETE FROM ranking_scores WHERE record_id = 2`)
			s.Env.Exec(t, `INSERT INTO ranking_scores VALUES (2, 3, 3, nextval('ranking_order'))`)
		},
		table: []rank.Difference{{RecordID: 2, Found: 3}},
		redis: []rank.Difference{{RecordID: 2, Found: 3}},
	},
}

func rankedScene(t *testing.T) scene {
	t.Helper()
	s := newScene(t, 2)
	s.React(1, s.fans[0], s.fans[1])
	s.Settle()
	return s
}

func verify(t *testing.T, s scene) rank.Report {
	t.Helper()
	report, err := s.Ranking.Verify(t.Context())
	require.NoError(t, err)
	return report
}

func TestVerifyFindsAFaultThatAuditAndRebuildRepair(t *testing.T) {
	t.Parallel()
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			s := rankedScene(t)
			fault.strike(t, s)
			want := rank.Report{Ranked: 1, TableWrong: fault.table, RedisWrong: fault.redis}
			require.Equal(t, want, verify(t, s))
			require.Equal(t, want, verify(t, s), "verifying repairs nothing")

			require.NoError(t, s.Ranking.Audit(t.Context()))
			requireRanking(t, s.Site, entry(1, 2))
			require.Equal(t, len(fault.table), s.Env.Count(t, `SELECT table_wrong FROM ranking_audits`))
			require.Equal(t, len(fault.redis), s.Env.Count(t, `SELECT redis_wrong FROM ranking_audits`))

			fault.strike(t, s)
			_, err := s.Ranking.Rebuild(t.Context())
			require.NoError(t, err)
			requireRanking(t, s.Site, entry(1, 2))
			require.True(t, verify(t, s).InStep())
		})
	}
}

func TestVerifyDoesNotBlameChangesThatAreOnTheirWay(t *testing.T) {
	t.Parallel()
	s := rankedScene(t)
	s.React(2, s.fans[0])
	require.Equal(t, rank.Report{Ranked: 2}, verify(t, s))
}

func TestVerifyReportsAMissingSetWithoutBuildingIt(t *testing.T) {
	t.Parallel()
	s := rankedScene(t)
	s.Env.EmptyRedis(t)
	require.Equal(t, []rank.Difference{{RecordID: 1, Recount: 2}}, verify(t, s).RedisWrong)
	require.Empty(t, s.Env.Keys(t))
}
