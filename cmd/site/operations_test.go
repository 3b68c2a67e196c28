package main

import (
	"net/http"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	report := fresh.run(0, "doctor")
	assert.Contains(t, report, "append-only file")
	assert.Contains(t, report, "device 1", "the site has taken up its new id")
	assert.NotContains(t, report, "warning")
}

func TestTheRankingIsInStepAfterARestoreOnAStoppedSite(t *testing.T) {
	t.Parallel()
	old, fresh, file := install(t), install(t), filepath.Join(t.TempDir(), "pastime.zip")
	old.run(0, "seed", "--accounts", "3")
	old.run(0, "backup", file)

	fresh.run(0, "restore", file)

	assert.Regexp(t, `In step: [1-9]`, fresh.run(0, "ranking", "verify"))
}
