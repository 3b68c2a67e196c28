package history_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/archive/history"
)

func TestOurOwnArchiveIsHandedBackUnread(t *testing.T) {
	for _, folder := range []string{"", "./", "Downloads/my export/"} {
		result := read(t, zipped(t, folder+"pastime.json", "not read", folder+"records.csv", clean, folder+"photos/1.jpg", "jpeg",
			folder+"photos/.DS_Store", "x", folder+"._pastime.json", "x", "__MACOSX/"+folder+"pastime.json", "x"))
		assert.Equal(t, history.Pastime, result.Format)
		assert.Empty(t, result.Hobbies)
		assert.Equal(t, []string{history.Manifest, "photos/1.jpg", "records.csv"}, result.Archive.Names())
		assert.True(t, result.Archive.Has("photos/1.jpg"))

		photo, err := result.Archive.ReadFile("photos/1.jpg", 4)
		require.NoError(t, err)
		assert.Equal(t, "jpeg", string(photo))
		_, err = result.Archive.Open("photos/1.jpg", 3)
		assert.Equal(t, "history.too_large", faultIn(t, err).ID)
		_, err = result.Archive.Open("../photos/1.jpg", 4)
		assert.Equal(t, "history.zip_missing", faultIn(t, err).ID)
	}
}

func TestAnEntryThatEscapesRefusesTheWholeZip(t *testing.T) {
	for _, name := range []string{"../x", "photos/../../x", "/x", `..\x`, `C:\x`, "__MACOSX/../../x"} {
		assert.Equal(t, "history.zip_escapes", refused(t, zipped(t, "pastime.json", "{}", name, "x")).ID, name)
	}
	link := zip.FileHeader{Name: "pastime.json"}
	link.SetMode(fs.ModeSymlink)
	assert.Equal(t, "history.zip_escapes", refused(t, declared(t, "../x", link)).ID)
}

func TestABrokenZipSaysWhatIsWrong(t *testing.T) {
	whole := zipped(t, "mine.csv", clean)
	assert.Equal(t, "history.zip_damaged", refused(t, whole[:len(whole)/2]).ID)
	assert.Equal(t, "history.zip_twice", refused(t, zipped(t, "pastime.json", "1", "./pastime.json", "2")).ID)
	assert.Equal(t, "history.zip_password", refused(t, declared(t, "x", zip.FileHeader{Name: "mine.csv", Flags: 1})).ID)
}

func TestAnEntryCannotUnpackPastItsDeclaredSize(t *testing.T) {
	file := declared(t, strings.Repeat("x", 1<<20), zip.FileHeader{Name: "pastime.json", UncompressedSize64: 10})
	data, err := read(t, file).Archive.ReadFile(history.Manifest, 100)
	assert.Equal(t, "history.zip_damaged", faultIn(t, err).ID)
	assert.LessOrEqual(t, len(data), 10)
}
