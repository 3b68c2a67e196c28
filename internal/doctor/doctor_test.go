package doctor_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/doctor"
	"pastime/internal/platform/config"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/platform/mail/mailtest"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
	"pastime/internal/platform/session"
	"pastime/internal/platform/testenv"
	"pastime/views/messages"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const patient = "?read_timeout=20s"

func server(t *testing.T, settings ...string) *redisrig.Server {
	t.Helper()
	s, err := testenv.Rig(t).Single(t.Context(), settings...)
	require.NoError(t, err)
	s.URL += patient
	return s
}

func on(t *testing.T, stateURL, cacheURL string) (*apptest.Site, *doctor.Service) {
	t.Helper()
	site := apptest.On(t, testenv.New(t).WithRedis(t, stateURL, cacheURL))
	return site, site.Doctor()
}

func said(t *testing.T, check doctor.Check) (ids []string) {
	t.Helper()
	require.True(t, messages.In("ko").Has(check.Title), check.Title)
	for _, finding := range check.Findings {
		require.True(t, messages.In("ko").Has(finding.Message), finding.Message)
		ids = append(ids, finding.Message)
	}
	return ids
}

func TestEachInstanceIsJudgedByItsRole(t *testing.T) {
	t.Parallel()
	keeping := server(t, "appendonly yes").URL
	evicting := server(t, "maxmemory 64mb", "maxmemory-policy allkeys-lru").URL

	_, right := on(t, keeping, evicting)
	for _, in := range right.Instances(t.Context()) {
		assert.Equal(t, []string{"doctor.redis_ok"}, said(t, in.Check))
	}

	_, swapped := on(t, evicting, keeping)
	instances := swapped.Instances(t.Context())
	assert.Equal(t, []string{"doctor.redis_may_evict", "doctor.redis_not_kept"}, said(t, instances[0].Check))
	assert.Equal(t, []string{"doctor.redis_no_limit", "doctor.redis_cannot_evict"}, said(t, instances[1].Check))
	assert.EqualValues(t, 64<<20, instances[0].Servers[0].Limit)
}

func TestAManagedRedisAndADeadCacheAreDescribed(t *testing.T) {
	t.Parallel()
	managed, cache := server(t, `rename-command CONFIG ""`, `rename-command SLOWLOG ""`), server(t)
	_, service := on(t, managed.URL, cache.URL)
	cache.Kill()

	instances := service.Instances(t.Context())

	assert.Equal(t, []string{"doctor.redis_kept_unknown"}, said(t, instances[0].Check))
	assert.Equal(t, "noeviction", instances[0].Servers[0].Policy)
	assert.True(t, instances[1].Failed())
}

func TestTheScanIsBoundedAndSlowCommandsLoseTheirArguments(t *testing.T) {
	t.Parallel()
	big := server(t, "slowlog-log-slower-than 0")
	require.NoError(t, big.Admin.Eval(t.Context(), `for i = 1, 40000 do redis.call('SET', 'secret' .. i, 1) end return 1`, nil).Err())
	_, service := on(t, big.URL, "")

	in := service.Instances(t.Context())[0]

	assert.True(t, in.Partial)
	assert.InDelta(t, 30000, in.Foreign, 1000)
	assert.Contains(t, fmt.Sprint(in.Servers[0].Slow), "EVAL")
	assert.NotContains(t, fmt.Sprint(in.Servers[0].Slow), "secret")
}

func TestKeysAreCountedAcrossACluster(t *testing.T) {
	t.Parallel()
	cluster, err := testenv.Rig(t).Cluster(t.Context(), 0)
	require.NoError(t, err)
	site, service := on(t, cluster.URL+patient, "")
	mina := site.Person("mina")
	for range 20 {
		_, _, err := site.Accounts.SignIn(t.Context(), mina.ID, "", session.UsualLifetime)
		require.NoError(t, err)
	}

	in := service.Instances(t.Context())[0]

	assert.Len(t, in.Servers, 3)
	assert.Contains(t, in.Keys, doctor.FamilyCount{Family: rediskey.Device, Keys: 20})
	assert.False(t, in.Partial)
}

func TestThePartsAreReallyTried(t *testing.T) {
	t.Parallel()
	model, smtp := llmtest.New(t), mailtest.Start(t)
	model.Next(llmtest.Says(`{"ok":true}`), llmtest.Status(http.StatusUnauthorized))
	working := func(c *config.Config) {
		c.AIURL, c.AIModel, c.SMTPURL, c.MailFrom = model.Config().URL, "small", smtp.URL, "site@example.com"
	}
	tried := func(site *apptest.Site) []doctor.Check {
		return slices.DeleteFunc(site.Doctor().Checks(t.Context()), func(c doctor.Check) bool {
			return c.Title == "doctor.backups" || c.Title == "doctor.address" || c.Title == "doctor.ways_in" || c.Title == "doctor.joining"
		})
	}
	for _, check := range tried(apptest.New(t, working)) {
		assert.Equal(t, check.Title+"_ok", said(t, check)[0])
	}
	assert.Empty(t, smtp.Messages())

	broken := apptest.New(t, working, func(c *config.Config) {
		c.SMTPURL = strings.Replace(smtp.URL, "smtp:", "smtps:", 1)
		require.NoError(t, os.WriteFile(filepath.Join(c.DataDir, "photos"), nil, 0o600))
	})
	for _, check := range tried(broken)[1:] {
		assert.True(t, check.Failed(), check.Title)
	}
}
