package archive_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/archive"
	"pastime/internal/notification"
	"pastime/web/webtest"
)

func TestPushPreferencesTravelAndWaysInAreOnlyListed(t *testing.T) {
	t.Parallel()
	mina := webtest.NewGuitar(t)
	mina.AddPasskey()
	phone := mina.Subscribe()
	mina.Put("/settings/push", "quiet_from", "22", "push", "reminder").Location()

	exported := mina.Get("/settings/export").OK().Body

	files, err := zip.NewReader(strings.NewReader(exported), int64(len(exported)))
	require.NoError(t, err)
	manifest, err := fs.ReadFile(files, "pastime.json")
	require.NoError(t, err)
	var document archive.Document
	require.NoError(t, json.Unmarshal(manifest, &document))
	assert.Equal(t, "localhost", document.WaysIn[0].At)
	assert.NotContains(t, string(manifest), phone.Endpoint)

	elsewhere := webtest.New(t)
	moved := elsewhere.Member("mina")
	moved.Post(moved.Upload("/settings/import", []webtest.File{{Field: "file", Name: "a.zip", Data: []byte(exported)}}).Location()).Location()
	elsewhere.RunInBackground()
	elsewhere.AwaitJobs("import")
	arrived, err := elsewhere.Push.Preferences(t.Context(), moved.Viewer)
	require.NoError(t, err)
	assert.True(t, arrived.QuietAt(23) && arrived.Wants(notification.Reminder) && !arrived.Wants(notification.Follow))
	assert.Zero(t, elsewhere.Env.Count(t, `SELECT count(*) FROM passkeys`))
}
