package archive_test

import (
	"bytes"
	"crypto/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/rediskey"
)

func upload(t *testing.T, site *apptest.Site, who account.Viewer, data []byte) archive.Upload {
	t.Helper()
	id, err := site.Archive.Receive(t.Context(), who, archive.File{Name: "file", Data: bytes.NewReader(data), Size: int64(len(data))})
	require.NoError(t, err)
	received, err := site.Archive.Upload(t.Context(), who, id)
	require.NoError(t, err)
	return received
}

func TestAFailureOfTheDatabaseIsNotBlamedOnTheZip(t *testing.T) {
	t.Parallel()
	site, files := apptest.New(t), version1(t)
	mina, noise := site.Person("mina"), make([]byte, 3<<20)
	_, _ = rand.Read(noise) // It never fails.
	files["padding"] = string(noise)
	waiting := upload(t, site, mina, pack(files))
	site.Env.Exec(t, `
		ALTER TABLE import_chunks RENAME TO kept;
		CREATE VIEW import_chunks AS SELECT import_id, number, substr(data, 1 / (number = 0)::int) AS data FROM kept`) // Only the first can be read.

	_, err := site.Archive.Preview(t.Context(), mina, waiting, archive.Choices{})

	require.Error(t, err)
	assert.False(t, fault.Is(err, fault.Invalid), "a refusal would end the import for good: %v", err)
}

func TestAnImportCutOffByASuspensionDoesNotBlockTheNext(t *testing.T) {
	t.Parallel()
	site, table := apptest.New(t), []byte("date,hobby\n2020-01-01,Chess\n")
	mina := site.Person("mina")
	require.NoError(t, site.Archive.Confirm(t.Context(), mina, upload(t, site, mina, table), archive.Choices{}))
	site.SetStatus(mina, "suspended")
	site.Env.ExpireKeys(t, rediskey.Viewer)
	site.RunInBackground()
	site.AwaitJobs("import")

	site.SetStatus(mina, "active")

	assert.Equal(t, archive.Waiting, upload(t, site, mina, table).State)
}
