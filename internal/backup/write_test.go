package backup_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/backup"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/disk"
)

// home is a site whose admin has a photo on today's record.
type home struct {
	*apptest.Site
	mina          account.Viewer
	hobby, record int64
	key           string
}

func newHome(t *testing.T, changes ...func(*config.Config)) home {
	t.Helper()
	h := home{Site: apptest.New(t, changes...)}
	h.mina = h.Person("mina")
	require.NoError(t, h.Accounts.SetAdmin(t.Context(), h.mina.ID, true))
	h.hobby = h.Hobby(h.mina, "Sketching", hobby.Private)
	h.record, h.key = h.Photo(h.mina, h.hobby, h.Today(h.mina))
	return h
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func withFree(bytes int64) func(string) (disk.Space, error) {
	return func(string) (disk.Space, error) { return disk.Space{Total: 100 << 30, Free: bytes}, nil }
}

func TestAGoodFileOutlastsEveryWayOfLosingPhotos(t *testing.T) {
	t.Parallel()
	notFound := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(notFound.Close)
	for name, lose := range map[string]func(*testing.T, home) *apptest.Site{
		"the disk is not mounted": func(t *testing.T, h home) *apptest.Site {
			t.Helper()
			require.NoError(t, os.RemoveAll(filepath.Join(h.Config.DataDir, "photos")))
			return h.Site
		},
		"a file is cut short": func(t *testing.T, h home) *apptest.Site {
			t.Helper()
			require.NoError(t, os.Truncate(h.PhotoPath(h.key), 100))
			return h.Site
		},
		"a proxy answers 404 for the bucket": func(t *testing.T, h home) *apptest.Site {
			t.Helper()
			return apptest.On(t, h.Env, func(c *config.Config) { c.S3URL, c.S3AccessKey, c.S3SecretKey = notFound.URL+"/photos", "a", "b" })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, good := newHome(t), filepath.Join(t.TempDir(), "good.zip")
			_, err := h.Backups.Write(t.Context(), good)
			require.NoError(t, err)
			before := contents(t, good)

			_, err = lose(t, h).Backups.Write(t.Context(), good)

			require.ErrorContains(t, err, h.key+" (record 1)")
			assert.Equal(t, before, contents(t, good))
			fresh := apptest.New(t)
			require.NoError(t, restore(t, fresh, filepath.Join(filepath.Dir(good), "good.incomplete.zip")))
			assert.Equal(t, 1, fresh.Env.Count(t, `SELECT count(*) FROM records`))
		})
	}
}

func TestOnlyTheSameSiteReplacesABackup(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	path, _ := write(t, h.Site)
	before := contents(t, path)

	_, err := apptest.New(t).Backups.Write(t.Context(), path)
	require.ErrorIs(t, err, backup.ErrNoAccounts)
	_, err = newHome(t).Backups.Write(t.Context(), path)
	require.ErrorIs(t, err, backup.ErrOtherSite)
	assert.Equal(t, before, contents(t, path))

	trial := apptest.New(t)
	require.NoError(t, restore(t, trial, path))
	h.Person("joon")
	_, err = h.Backups.Write(t.Context(), path)
	require.NoError(t, err)
	_, err = trial.Backups.Write(t.Context(), path)
	require.ErrorIs(t, err, backup.ErrOtherSite, "the copy has fallen behind")

	restored := apptest.New(t)
	require.NoError(t, restore(t, restored, path))
	_, err = restored.Backups.Write(t.Context(), path)
	assert.NoError(t, err, "a restored site goes on with its file")
}

func TestABackupClearsAwayOnlyItsOwnUnfinishedFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, name := range []string{"a.zip.123.partial", "a.zip.old.123.partial"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}

	_, err := newHome(t).Backups.Write(t.Context(), filepath.Join(dir, "a.zip"))

	require.NoError(t, err)
	assert.Equal(t, []string{"a.zip", "a.zip.old.123.partial"}, namesIn(t, dir))
}

func TestAnAccountThatIsBeingDeletedIsMissingNoPhotos(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	require.NoError(t, h.Erase.Delete(t.Context(), h.mina, ""))
	require.NoError(t, h.Photos.Erase(t.Context(), h.mina.ID))

	_, m := write(t, h.Site)

	assert.Zero(t, m.Photos+m.Missing)
}

func TestABackupLeavesTheDatabaseRoomToWork(t *testing.T) {
	t.Parallel()
	h, dir := newHome(t), t.TempDir()

	h.Backups.MeasureWith(withFree(1 << 30))
	_, err := h.Backups.Write(t.Context(), filepath.Join(dir, "a.zip"))
	require.ErrorIs(t, err, backup.ErrNoRoom)
	assert.Empty(t, namesIn(t, dir))

	h.Backups.MeasureWith(withFree(1<<30 + 2<<20))
	m, err := h.Backups.Write(t.Context(), filepath.Join(dir, "a.zip"))
	require.ErrorContains(t, err, "not enough room")
	assert.Equal(t, []int{1, 2}, []int{int(m.Rows("records")), m.Missing}, "the rows fit, and the photos do not")
	assert.Equal(t, []string{"a.incomplete.zip"}, namesIn(t, dir))
}

func namesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
