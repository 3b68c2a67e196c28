package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newBrowser() *http.Client {
	jar, _ := cookiejar.New(nil)
	return &http.Client{Jar: jar}
}

// submit posts a form, and returns the page that it leads to.
func submit(t *testing.T, browser *http.Client, address string, form url.Values) string {
	t.Helper()
	response, err := browser.PostForm(address, form)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode)
	return string(page)
}

func TestDataSurvivesAKillAndTheSiteStopsCleanly(t *testing.T) {
	t.Parallel()
	site, browser := install(t), newBrowser()
	mina := url.Values{"username": {"mina"}, "password": {"a long password"}}
	address, end := site.serve()
	submit(t, browser, address+"/signup", mina)
	submit(t, browser, address+"/hobbies", url.Values{"name": {"Bonsai"}})
	assert.Contains(t, site.run(1, "serve"), "another site is running")

	end(syscall.SIGKILL)
	address, end = site.serve()

	assert.Contains(t, submit(t, newBrowser(), address+"/login", mina), "Bonsai")
	assert.Equal(t, 0, end(syscall.SIGTERM))
}

func TestCommandsWorkAloneAndBesideARunningSite(t *testing.T) {
	t.Parallel()
	site := install(t)
	assert.Contains(t, site.run(1, "seed", "--password", "short"), "password: Use at least 8 characters.")
	site.run(0, "seed", "--accounts", "20", "--password", "a long password")

	address, _ := site.serve()

	assert.Contains(t, submit(t, newBrowser(), address+"/login", url.Values{"username": {"demo"}, "password": {"a long password"}}), "data-hobby")
	assert.Contains(t, site.run(0, "ranking", "verify"), "In step")
	assert.Contains(t, site.run(0, "ranking", "rebuild"), "Rebuilt")
	assert.Contains(t, site.run(0, "jobs", "run", "ranking-audit"), "finished")
	assert.Contains(t, site.run(1, "jobs", "run", "nothing"), "ranking-audit")
	assert.Contains(t, site.run(1, "seed"), "empty")
}

func TestABadSettingIsNamed(t *testing.T) {
	t.Parallel()
	assert.Contains(t, install(t).run(1, "--timezone", "Mars/Olympus"), "PASTIME_TIMEZONE")
}

func TestTheVersionIsTheChangelogsLatest(t *testing.T) {
	t.Parallel()
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	require.NoError(t, err)
	latest := regexp.MustCompile(`(?m)^## (\d\S+)`).FindSubmatch(changelog)
	require.NotNil(t, latest)

	assert.Contains(t, install(t).run(0, "version"), "Pastime "+string(latest[1])+",")
}

func TestEveryCommandFlagAndVariableOfTheReleaseIsStillThere(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("../../internal/backup/testdata/34588e4/help.txt")
	require.NoError(t, err)
	names, site := regexp.MustCompile(`(?m)^  [a-z]+( [a-z-]+)?|--[\w-]+|\$\w+`), install(t)
	require.Greater(t, len(names.FindAll(released, -1)), 50)

	today := site.run(0, "--help") + site.run(0, "seed", "--help") + site.run(0, "import", "--help")

	assert.Subset(t, names.FindAllString(today, -1), names.FindAllString(string(released), -1))
}

func TestAdminCommandsManageAccounts(t *testing.T) {
	t.Parallel()
	site := install(t)
	address, _ := site.serve()
	for _, username := range []string{"mina", "joon"} {
		submit(t, newBrowser(), address+"/signup", url.Values{"username": {username}, "password": {"a long password"}})
	}

	assert.Contains(t, site.run(1, "admin", "revoke", "mina"), "needs an admin")
	assert.Contains(t, site.run(1, "admin", "grant", "nobody"), `no account "nobody"`)
	site.run(0, "admin", "grant", "JOON")
	site.run(0, "admin", "revoke", "mina")
	assert.Contains(t, site.run(0, "admin", "invite"), "/signup?invitation=")
	link := regexp.MustCompile(`/reset/\w+`).FindString(site.run(0, "admin", "reset-password", "mina"))
	assert.Contains(t, submit(t, newBrowser(), address+link, url.Values{"password": {"another password"}}), "Your password is changed")
}
