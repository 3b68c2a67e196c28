package main

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/local"
	"pastime/internal/platform/postgres"
)

func TestABackupOfOneRunningSiteIsRestoredUnderAnother(t *testing.T) {
	t.Parallel()
	old, fresh, file := install(t), install(t), filepath.Join(t.TempDir(), "backup")
	mina, browser := url.Values{"username": {"mina"}, "password": {"a long password"}}, newBrowser()
	address, _ := old.serve()
	submit(t, browser, address+"/signup", mina)
	submit(t, browser, address+"/hobbies", url.Values{"name": {"Bonsai"}})
	assert.Contains(t, old.run(0, "backup", file), "Saved 1 accounts")
	assert.Contains(t, old.run(1, "restore", file), "already has data")

	address, _ = fresh.serve()
	assert.Contains(t, fresh.run(0, "restore", file), "Restored 1 accounts")

	response, err := browser.Get(address + "/settings")
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusOK, response.StatusCode)
	assert.Equal(t, "/login", response.Request.URL.Path)
	assert.Contains(t, submit(t, browser, address+"/login", mina), "Bonsai")
	// If the site's first sweep came before the restore, it left a mark with its earlier id, which docs/operator/backups.md says to delete.
	marks, err := filepath.Glob(filepath.Join(fresh.dir, "photos", "si", "site-*"))
	require.NoError(t, err)
	for _, mark := range marks {
		require.NoError(t, os.Remove(mark))
	}
	report := fresh.run(0, "doctor")
	assert.Contains(t, report, "append-only file")
	assert.Contains(t, report, "device 1", "the site has taken up its new id")
	assert.NotContains(t, report, "warning")
}

func TestTheRankingIsInStepAfterANightlyBackupIsRestoredOnAStoppedSite(t *testing.T) {
	t.Parallel()
	old, fresh := install(t), install(t)
	old.run(0, "seed", "--accounts", "3")
	old.run(0, "jobs", "run", "backup")
	nightly, err := filepath.Glob(filepath.Join(old.dir, "backups", "nightly-*.zip"))
	require.NoError(t, err)
	require.Len(t, nightly, 1)

	fresh.run(0, "restore", nightly[0])

	assert.Regexp(t, `In step: [1-9]`, fresh.run(0, "ranking", "verify"))
}

func TestASiteThatHasLostItsDatabaseWaitsToBeRestored(t *testing.T) {
	t.Parallel()
	site := install(t)
	site.run(0, "seed", "--accounts", "3")
	nightly := regexp.MustCompile(`\S+nightly-\S+\.zip`).FindString(strings.ReplaceAll(site.run(0, "jobs", "run", "backup"), "file=", " "))
	require.NoError(t, os.RemoveAll(filepath.Join(site.dir, "postgres")))

	assert.Contains(t, site.run(1, "serve"), "site restore "+nightly)

	site.run(0, "restore", nightly)
	site.serve()
}

func TestACommandMigratesNothingUnderARunningSite(t *testing.T) {
	t.Parallel()
	site := install(t)
	older, err := local.Start(t.Context(), local.Options{Dir: site.dir, Postgres: true, Redis: true})
	require.NoError(t, err)
	defer older.Close()
	db, err := postgres.Open(t.Context(), older.DatabaseURL)
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, postgres.MigrateTo(t.Context(), db, postgres.Version{Site: 11, Queue: 8}))

	assert.Contains(t, site.run(1, "admin", "invite"), "an older Pastime is running")
}

func TestCommandsWithoutTheSitesSettingsMakeNothing(t *testing.T) {
	t.Parallel()
	cron, good := install(t), filepath.Join(t.TempDir(), "good.zip")
	cron.dir = filepath.Join(cron.dir, "pastime")
	require.NoError(t, os.WriteFile(good, []byte("years of records"), 0o600))

	for _, command := range [][]string{{"backup", good}, {"doctor"}, {"ranking", "verify"}, {"jobs", "run", "backup"}} {
		assert.Contains(t, cron.run(1, command...), "DATABASE_URL is not set")
	}

	assert.Contains(t, cron.run(1, "restore", good), "not a Pastime backup")

	kept, err := os.ReadFile(good)
	require.NoError(t, err)
	assert.Equal(t, "years of records", string(kept))
	assert.NoDirExists(t, cron.dir)
}
