package photo_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/photo"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// A site that is started without its DATABASE_URL gets a new database beside the real one's photos.
func TestASweepSparesThePhotosOfAnotherDatabase(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	store := func(written time.Time) string {
		stored, err := site.Photos.Store(t.Context(), bytes.NewReader(picturetest.JPEG(t, 9, 9)))
		require.NoError(t, err)
		path := filepath.Join(site.Config.DataDir, "photos", stored.Name[:2], stored.Name+string(photo.Display))
		require.NoError(t, os.Chtimes(path, written, written))
		return path
	}
	older, newer := store(time.Now().AddDate(0, 0, -2)), store(time.Now())
	site.Env.Clock.Set(time.Now().AddDate(0, 0, 1)) // Files carry the real time.

	require.NoError(t, site.Photos.Sweep(t.Context()))
	assert.FileExists(t, newer, "a database with no account sweeps nothing")

	site.Person("mina")
	require.NoError(t, site.Photos.Sweep(t.Context()))
	assert.FileExists(t, older, "it was there before this database")
	assert.NoFileExists(t, newer)
}
