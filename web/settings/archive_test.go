package settings_test

import (
	"mime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

func offer(who *webtest.Client, data string) *webtest.Response {
	return who.Upload("/settings/import", []webtest.File{{Field: "file", Name: "history.csv", Data: []byte(data)}})
}

func TestAnImportAsksPreviewsAndAddsTheTickedHobbies(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.RunInBackground()
	mina := site.Member("mina")
	site.Share(mina, "Mine")
	const guitarInCP949 = "\xb1\xe2\xc5\xb8"
	path := offer(mina, "date;hobby;note\r\n03/04/2021;"+guitarInCP949+";\r\n11/03/2026;guitar;Theirs\r\n10/03/2026;guitar;\r\n01/01/2021;Chess;\r\n").Location()

	site.Member("joon").Get(path).Is(404)
	assert.Contains(t, mina.Get(path).Text(`label:has([value=cp949])`), "기타")
	assert.True(t, mina.Get(path+"?encoding=cp949").Has(`[name=date_order][value=dmy]`))
	preview := mina.Get(path + "?encoding=cp949&date_order=dmy").OK()
	assert.Equal(t, []string{"1", "1", "1"}, preview.Marks("data-planned"))
	assert.Contains(t, preview.Text("main"), "Joins your hobby “Guitar”.1 day has a record already")
	assert.Len(t, mina.Get("/").Marks("data-hobby"), 1)

	mina.Post(path, "encoding", "cp949", "date_order", "dmy").Is(422)
	for range 2 {
		mina.Post(path, "encoding", "cp949", "date_order", "dmy", "hobby", "0", "hobby", "1").Location()
	}
	assert.Contains(t, awaitImport(t, mina, path).Text("#import-state"), "Records added: 2. New hobbies: 1.")
	assert.ElementsMatch(t, []string{"2", "1"}, mina.Get("/").Marks("data-stickers"))
	assert.Len(t, site.Visitor().Get("/people/mina").IDs("data-record"), 1, "imported records are private")
	assert.Empty(t, mina.Get("/search?q=theirs").IDs("data-record"))
	assert.Len(t, mina.Get("/search?q=기타").IDs("data-record"), 1)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM import_chunks`))
}

func TestAFileThatCannotBeReadIsRefusedByNameAndLine(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")

	assert.Regexp(t, `history.csv, line 3.*someday`, offer(mina, "date,hobby\n2021-01-01,Chess\nsomeday,Chess\n").Is(422).Text("#file-fault"))
	assert.Contains(t, offer(mina, "SQLite format 3\x00").Is(422).Text("#file-fault"), "Export as CSV")
	assert.Equal(t, "Choose a file first.", mina.Post("/settings/import").Is(422).Text("#file-fault"))

	path := offer(mina, "date,hobby\n2021-01-01,Chess\n").Location()
	mina.Delete(path).Follow()
	mina.Get(path).Is(404)
}

func TestAnExportDownloadsAndIsRecognised(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	haru := site.Member("하루")
	site.Share(haru, "Scales")

	export := haru.Get("/settings/export").OK()

	_, attachment, err := mime.ParseMediaType(export.Header.Get("Content-Disposition"))
	require.NoError(t, err)
	assert.Equal(t, "pastime-하루-2026-03-11.zip", attachment["filename"])
	assert.Contains(t, offer(site.Member("joon"), export.Body).Follow().Text("main"), "Your settings and picture are restored")
}
