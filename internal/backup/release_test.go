package backup_test

import (
	"encoding/gob"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app"
	"pastime/cmd/site/app/apptest"
	"pastime/internal/backup"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// The released binary made the files in this folder, of demo data; docs/contributor/contributing.md says how.
const releaseDir = "testdata/34588e4"

// running is what a site has beside its rows and photos at the moment of an upgrade.
type running struct {
	Now     time.Time
	Places  map[string]string
	Cookies map[string][2]string // a person's session and refresh token
	Keys    []redisKey
}

type redisKey struct {
	Name, Write string
	Values      []any
	Lifetime    time.Duration
}

func stored(t *testing.T, name string) string {
	t.Helper()
	return string(contents(t, filepath.Join(releaseDir, name)))
}

func visit(t *testing.T) (reads, writes string) {
	t.Helper()
	script := stored(t, "visit.txt")
	at := strings.Index(script, "# What can be done")
	return script[:at], script[at:]
}

// returnTo sets a site's clock to the moment of the upgrade, and returns a player for it.
func returnTo(t *testing.T, site *apptest.Site) (player, running) {
	t.Helper()
	var left running
	require.NoError(t, gob.NewDecoder(strings.NewReader(stored(t, "running.gob"))).Decode(&left))
	site.Env.Clock.Set(left.Now)
	return newPlayer(t, webtest.Serve(t, site), left.Now, left.Places), left
}

func TestWhatTheReleaseLeft(t *testing.T) {
	t.Parallel()
	if *releasedBinary != "" {
		makeRelease(t, *releasedBinary)
	}
	t.Run("an upgraded site answers as it did, to the same cookies", upgradeTheRelease)
	t.Run("its backup comes back whole", restoreTheRelease)
	t.Run("its archive comes back whole", importTheRelease)
}

// cellsOf returns a query for each value in the tables that a backup has, with its column's name.
func cellsOf(m backup.Manifest) string {
	var tables []string
	for _, table := range m.Tables {
		tables = append(tables, fmt.Sprintf(`SELECT '%[1]s.' || f.key AS name, f.value FROM %[1]s t, jsonb_each(to_jsonb(t)) f`, table.Name))
	}
	return strings.Join(tables, " UNION ALL ")
}

func upgradeTheRelease(t *testing.T) {
	h := home{Site: emptyAt11(t)}
	m, err := h.Backups.Load(t.Context(), filepath.Join(releaseDir, "backup.zip"))
	require.NoError(t, err)
	h.Env.Exec(t, `UPDATE site SET id = $1`, h.Redis.SiteID())
	h.Env.Exec(t, `CREATE SCHEMA released; CREATE TABLE released.cells AS `+cellsOf(m))

	require.NoError(t, h.open(t, app.ToServe))

	changed := texts(t, h.Site, `SELECT DISTINCT name FROM (TABLE released.cells EXCEPT ALL (`+cellsOf(m)+`)) gone WHERE name NOT LIKE 'job_runs.%'`)
	assert.Equal(t, []string{"comments.digest"}, changed, "only what is derived may change")
	p, left := returnTo(t, h.Site)
	for _, key := range left.Keys {
		name := h.Redis.Prefix() + key.Name
		require.NoError(t, h.Redis.State.Do(t.Context(), append([]any{key.Write, name}, key.Values...)...).Err())
		if key.Lifetime > 0 {
			require.NoError(t, h.Redis.State.PExpire(t.Context(), name, key.Lifetime).Err())
		}
	}
	for who, cookies := range left.Cookies {
		p.browser(who).SetCookie("pastime_refresh", cookies[1])
		if who != "joon" { // His session has run out.
			p.browser(who).SetCookie("pastime_session", cookies[0])
		}
	}
	script := stored(t, "visit.txt")
	assert.Equal(t, script, p.play(script))
}

func restoreTheRelease(t *testing.T) {
	site := apptest.New(t)
	p, _ := returnTo(t, site)

	require.NoError(t, restore(t, site, filepath.Join(releaseDir, "backup.zip")))

	site.Settle()
	for _, who := range []string{"demo", "mina", "joon"} {
		p.browser(who).Post("/login", "username", who, "password", webtest.Password).Location()
	}
	reads, _ := visit(t)
	assert.Equal(t, reads, p.play(reads))
}

func importTheRelease(t *testing.T) {
	site := apptest.New(t)
	p, _ := returnTo(t, site)
	mina := site.Person("mina")

	site.Import(mina, "archive.zip", stored(t, "archive.zip"))

	earned := regexp.MustCompile(`done=.*|hobby-card=.*`)
	reads, _ := visit(t)
	for id, name := range []string{"guitar", "running", "chess"} {
		was := regexp.MustCompile(`mina GET {` + name + `}\n(\t.*\n)+`).FindString(reads)
		require.NotEmpty(t, was)
		now := describe(p.site.As(mina).Get(ui.HobbyPath(int64(id + 1))))
		assert.Equal(t, earned.FindAllString(was, -1), earned.FindAllString(now, -1), name)
	}
	assert.Len(t, site.PictureFiles(), 6, "two photos and an avatar, in two sizes")
}
