package demo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/demo"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func seed(t *testing.T, site *apptest.Site, accounts int) demo.Counts {
	t.Helper()
	counts, err := demo.Seed(t.Context(), site.DB, demo.Options{Accounts: accounts, Now: site.Now()})
	require.NoError(t, err)
	return counts
}

func TestASeededSiteHasTheStatedSizeAndShape(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	counts := seed(t, site, 200)
	require.NoError(t, site.Clubs.CatchUpAll(t.Context()))
	count := func(from string) int { return site.Env.Count(t, "SELECT count(*) FROM "+from) }

	assert.Equal(t, demo.Counts{
		Accounts: 201, Hobbies: count("hobbies"), Records: count("records"), Reactions: count("reactions"),
	}, counts)
	assert.InDelta(t, 2000, count("records WHERE account_id > 1"), 5)
	assert.InDelta(t, 10_000, counts.Reactions, 5)
	assert.Equal(t, 1, count("accounts WHERE admin"))
	assert.Equal(t, 2, count("accounts WHERE username IN ('user1', 'user200')"))
	for from, least := range map[string]int{
		"accounts GROUP BY language":                        2,
		"accounts GROUP BY timezone":                        10,
		"follows GROUP BY follower_id":                      150,
		"comments GROUP BY parent_id":                       20,
		"notifications GROUP BY kind":                       3,
		"club_records GROUP BY club_id":                     3,
		"challenge_parts GROUP BY challenge_id":             2,
		"reports GROUP BY target":                           2,
		"records GROUP BY audience":                         3,
		"records GROUP BY sticker":                          4,
		"reactions GROUP BY kind":                           4,
		"records GROUP BY account_id HAVING count(*) > 40":  3,
		"reactions GROUP BY record_id HAVING count(*) > 50": 3,
	} {
		assert.GreaterOrEqual(t, count("(SELECT FROM "+from+") groups"), least, from)
	}
}

func TestSeededRowsAreOnesThatCouldHaveHappened(t *testing.T) {
	t.Parallel()
	const reactions = "reactions x JOIN records r ON r.id = x.record_id JOIN accounts a ON a.id = x.account_id WHERE "
	const records = "records r JOIN hobbies h ON h.id = r.hobby_id JOIN accounts a ON a.id = r.account_id WHERE "
	impossible := []string{
		reactions + "x.account_id = r.account_id",
		reactions + "r.audience <> 'public'",
		reactions + "x.created_at NOT BETWEEN greatest(r.created_at, a.created_at) AND now",
		records + "r.created_at NOT BETWEEN h.created_at AND now",
		records + "r.day <> (r.created_at AT TIME ZONE a.timezone)::date",
		records + "r.audience < h.audience",
		records + "NOT a.admin AND r.day <= (now AT TIME ZONE a.timezone)::date - 90",
		records + "NOT EXISTS (SELECT FROM activities WHERE hobby_id = h.id AND name = r.activity)",
		records + "NOT EXISTS (SELECT FROM targets WHERE hobby_id = h.id AND since <= r.day)",
		records + "NOT EXISTS (SELECT FROM record_words WHERE record_id = r.id)",
		"records r JOIN records next ON next.id = r.id + 1 WHERE next.created_at < r.created_at",
		"hobbies h JOIN accounts a ON a.id = h.account_id WHERE h.created_at NOT BETWEEN a.created_at AND now",
		"comments c JOIN records r ON r.id = c.record_id WHERE r.audience <> 'public' OR c.created_at NOT BETWEEN r.created_at AND now",
		"comments c JOIN comments parent ON parent.id = c.parent_id WHERE parent.record_id <> c.record_id OR parent.created_at > c.created_at",
		"accounts WHERE name !~* 'demo|데모'",
	}
	for name, scene := range map[string]struct {
		accounts int
		now      time.Time
	}{
		"after clocks go forward":   {200, testenv.Start},
		"at the stroke of midnight": {60, time.Date(2026, 11, 2, 0, 0, 0, 0, time.UTC)},
		"with one user":             {1, testenv.Start},
		"with the admin alone":      {0, testenv.Start},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := apptest.New(t)
			site.Env.Clock.Set(scene.now)
			seed(t, site, scene.accounts)
			for _, rows := range impossible {
				assert.Zero(t, site.Env.Count(t, "SELECT count(*) FROM CAST($1 AS timestamptz) now, "+rows, scene.now), rows)
			}
		})
	}
}

func TestTheSameOptionsGiveTheSameRows(t *testing.T) {
	t.Parallel()
	first, second := apptest.New(t), apptest.New(t)
	require.Equal(t, seed(t, first, 30), seed(t, second, 30))
	for _, table := range []string{"accounts", "hobbies", "targets", "activities", "records", "record_words", "reactions", "follows", "comments"} {
		digest := func(site *apptest.Site) string {
			sum, err := postgres.Value[string](t.Context(), site.DB,
				"SELECT md5(string_agg(line, '' ORDER BY line)) FROM "+table+" t, CAST(to_jsonb(t) - 'unsubscribe_token' AS text) line")
			require.NoError(t, err)
			return sum
		}
		assert.Equal(t, digest(first), digest(second), table)
	}
}

func TestASiteWithAnAccountIsRefused(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	site.Person("ada")
	_, err := demo.Seed(t.Context(), site.DB, demo.Options{Accounts: 5, Now: site.Now()})
	require.ErrorIs(t, err, demo.ErrNotEmpty)
	assert.Equal(t, 1, site.Env.Count(t, "SELECT count(*) FROM accounts"))
}

func TestAFailedSeedLeavesTheSiteEmpty(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	site.Env.Exec(t, "ALTER TABLE reactions ADD CHECK (kind = 1)")
	for want, o := range map[string]demo.Options{
		"-1 accounts":    {Accounts: -1, Now: site.Now()},
		"present time":   {Accounts: 5},
		"seed reactions": {Accounts: 5, Now: site.Now()},
	} {
		_, err := demo.Seed(t.Context(), site.DB, o)
		require.ErrorContains(t, err, want)
		assert.Zero(t, site.Env.Count(t, "SELECT count(*) FROM accounts"))
	}
}

func BenchmarkSeed10000Accounts(b *testing.B) {
	for b.Loop() {
		counts, err := demo.Seed(b.Context(), testenv.New(b).DB, demo.Options{Accounts: 10_000, Now: testenv.Start})
		require.NoError(b, err)
		require.InDelta(b, 500_000, counts.Reactions, 5)
	}
}
