package archive_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func read(data []byte) (*archive.Source, error) {
	return archive.Read(archive.File{Name: "file", Data: bytes.NewReader(data), Size: int64(len(data))}, history.Answers{})
}

func bring(tb testing.TB, site *apptest.Site, who account.Viewer, data []byte) (archive.Progress, error) {
	tb.Helper()
	source, err := read(data)
	if err != nil {
		return archive.Progress{}, err
	}
	return site.Archive.Import(tb.Context(), who, source, func(archive.Progress) {})
}

func mustBring(tb testing.TB, site *apptest.Site, who account.Viewer, data []byte) archive.Progress {
	tb.Helper()
	added, err := bring(tb, site, who, data)
	require.NoError(tb, err)
	return added
}

func export(tb testing.TB, site *apptest.Site, who account.Viewer) []byte {
	tb.Helper()
	var out bytes.Buffer
	require.NoError(tb, site.Archive.Export(tb.Context(), who, &out))
	return out.Bytes()
}

// unpack returns a zip's files by name.
func unpack(tb testing.TB, data []byte) map[string]string {
	tb.Helper()
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(tb, err)
	files := map[string]string{}
	for _, file := range reader.File {
		content, err := fs.ReadFile(reader, file.Name)
		require.NoError(tb, err)
		files[file.Name] = string(content)
	}
	return files
}

func pack(files map[string]string) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for name, content := range files {
		w, _ := writer.Create(name) // A buffer takes every write.
		_, _ = w.Write([]byte(content))
	}
	_ = writer.Close()
	return out.Bytes()
}

// diary returns "hobby unit day note thousandths" for each record, and "hobby unit" for a hobby without any.
func diary(t *testing.T, site *apptest.Site, who account.Viewer) []string {
	t.Helper()
	lines, err := postgres.Value[[]string](t.Context(), site.DB, `
		SELECT array_agg(concat_ws(' ', h.name, h.unit, r.day, r.note, r.amount) ORDER BY h.name, r.day)
		FROM hobbies h LEFT JOIN records r ON r.hobby_id = h.id WHERE h.account_id = $1`, who.ID)
	require.NoError(t, err)
	return lines
}
