package photo_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/config"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// sketcher is someone with a photo on today's record.
type sketcher struct {
	account.Viewer
	record int64
	key    string
}

func sketch(site *apptest.Site, username string) sketcher {
	s := sketcher{Viewer: site.Person(username)}
	s.record, s.key = site.Photo(s.Viewer, site.Hobby(s.Viewer, "Sketching", hobby.Private), site.Today(s.Viewer))
	return s
}

func (s sketcher) deleteRecord(t *testing.T, site *apptest.Site) {
	t.Helper()
	_, err := site.Records.Delete(t.Context(), s.Viewer, s.record)
	require.NoError(t, err)
}

func sweepAfter(t *testing.T, site *apptest.Site, waits ...time.Duration) {
	t.Helper()
	for _, wait := range waits {
		site.Env.Clock.Add(wait)
		require.NoError(t, site.Photos.Sweep(t.Context()))
	}
}

func sharingWith(site *apptest.Site) func(*config.Config) {
	return func(c *config.Config) { c.DataDir = site.Config.DataDir }
}

func TestADeletedPhotosFilesWaitAWeek(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon := sketch(site, "mina"), sketch(site, "joon")
	halfWritten := mina.key + ".123.tmp"
	require.NoError(t, site.Files.Put(t.Context(), halfWritten, nil))
	site.Env.Clock.Add(365 * 24 * time.Hour)
	mina.deleteRecord(t, site)

	sweepAfter(t, site, 0, photo.UnusedWait-time.Second)
	assert.FileExists(t, site.PhotoPath(mina.key))

	sweepAfter(t, site, time.Second)
	assert.NoFileExists(t, site.PhotoPath(mina.key))
	assert.NoFileExists(t, site.PhotoPath(halfWritten))
	assert.FileExists(t, site.PhotoPath(joon.key))
}

func TestASweepTouchesOnlyWhatItsOwnSiteWrote(t *testing.T) {
	t.Parallel()
	trial := apptest.New(t)
	sketch(trial, "trial")
	site := apptest.New(t, sharingWith(trial))
	mina := sketch(site, "mina")
	require.NoError(t, site.Files.Put(t.Context(), "invoice.pdf", []byte("someone else's")))
	sweepAfter(t, site, 0)

	sweepAfter(t, trial, 0, photo.UnusedWait)

	assert.FileExists(t, site.PhotoPath(mina.key))
	assert.FileExists(t, site.PhotoPath("invoice.pdf"))
	inventory, err := site.Photos.Inventory(t.Context())
	require.NoError(t, err)
	assert.Equal(t, photo.Inventory{Named: 2, Missing: []photo.Reference{}, Marked: true, Neighbours: []string{trial.Redis.SiteID()}}, inventory)
}

func TestARestoredCopyLeavesThePhotosOfTheOriginalWhileThatRuns(t *testing.T) {
	t.Parallel()
	original := apptest.New(t)
	mina, joon := sketch(original, "mina"), sketch(original, "joon")
	sketch(original, "ben")
	sweepAfter(t, original, 0)
	path := filepath.Join(t.TempDir(), "backup.zip")
	_, err := original.Backups.Write(t.Context(), path)
	require.NoError(t, err)
	restored := apptest.New(t, sharingWith(original))
	_, err = restored.Backups.Restore(t.Context(), path)
	require.NoError(t, err)

	mina.deleteRecord(t, restored)
	require.NoError(t, restored.Photos.Erase(t.Context(), joon.ID))
	sweepAfter(t, restored, 0, photo.UnusedWait)
	assert.FileExists(t, original.PhotoPath(mina.key))
	assert.FileExists(t, original.PhotoPath(joon.key))

	sweepAfter(t, restored, 30*24*time.Hour)
	assert.NoFileExists(t, original.PhotoPath(mina.key), "the original has not been heard of for a month")
}

func TestASweepWhileTheDiskIsAwayForgetsNothing(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := sketch(site, "mina")
	sketch(site, "joon")
	mina.deleteRecord(t, site)
	sweepAfter(t, site, 0)
	folder := filepath.Join(site.Config.DataDir, "photos")
	require.NoError(t, os.Rename(folder, folder+".away"))
	site.Env.Clock.Add(photo.UnusedWait)

	require.ErrorContains(t, site.Photos.Sweep(t.Context()), "mounted")

	require.NoError(t, os.Rename(folder+".away", folder))
	sweepAfter(t, site, 0)
	assert.NoFileExists(t, site.PhotoPath(mina.key))
}
