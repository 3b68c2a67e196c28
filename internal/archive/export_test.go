package archive_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/record"
)

// writerFunc is a download that does something with each write.
type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f(p) }

func TestTheManifestIsWhatEncodingTheWholeDocumentGives(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon, haru := site.Person("mina"), site.Person("joon"), site.Person("haru")
	mustBring(t, site, mina, pack(version1(t)))
	site.Hobby(mina, `"records":null`, hobby.Private)
	theirs := site.Record(joon, site.Hobby(joon, "Chess", hobby.Public), site.Today(joon), "")
	site.React(theirs, mina)
	site.Comment(mina, theirs, 0, "<b>one</b>")
	site.Comment(mina, theirs, 0, "two")
	site.Follow(mina, joon)
	site.Block(mina, haru)
	site.Env.Exec(t, `INSERT INTO bookmarks (account_id, record_id, created_at) VALUES ($1, $2, now())`, mina.ID, theirs)

	manifest := unpack(t, export(t, site, mina))[history.Manifest]

	var doc archive.Document
	require.NoError(t, json.Unmarshal([]byte(manifest), &doc))
	var whole strings.Builder
	encoder := json.NewEncoder(&whole)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(doc))
	assert.Equal(t, whole.String(), manifest)
	assert.Equal(t, []int{3, 1, 2, 1, 1, 1},
		[]int{len(doc.Hobbies), len(doc.Reactions), len(doc.Comments), len(doc.Follows), len(doc.Blocks), len(doc.Bookmarks)})
	assert.Contains(t, manifest, `"pauses":[],"activities":[],"records":[]`)
}

// It measures the heap of the whole process, so it is not parallel.
func TestAnExportHoldsFewOfItsRowsInMemory(t *testing.T) {
	site := apptest.New(t)
	mina := site.Person("mina")
	site.Env.Exec(t, `
		WITH days AS (
			INSERT INTO records (hobby_id, account_id, day, note, sticker, minutes, audience, created_at)
			SELECT $1, $2, date '2000-01-01' + n, repeat(md5(n::text), 300), 'calm', 0, 'private', now() FROM generate_series(1, 2000) n
			RETURNING id, note)
		INSERT INTO comments (record_id, account_id, body, created_at) SELECT id, $2, left(note, 2000), now() FROM days, generate_series(1, 5)`,
		site.Hobby(mina, "Diary", hobby.Private), mina.ID) // 20 MB of notes, and as much of comments
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before, most, writes := heap(), uint64(0), 0

	require.NoError(t, site.Archive.Export(t.Context(), mina, writerFunc(func([]byte) error {
		if writes++; writes%8 == 1 {
			most = max(most, heap())
		}
		return nil
	})))

	assert.Less(t, most, before+8<<20)
}

func TestAnExportIsOneSnapshot(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	site.Comment(mina, site.Record(mina, site.Hobby(mina, "Chess", hobby.Private), site.Today(mina), "Then"), 0, "Then")
	edit, err := site.DB.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = edit.Rollback(context.WithoutCancel(t.Context())) }()
	_, err = edit.Exec(t.Context(), `LOCK comments; UPDATE comments SET body = 'Later'; UPDATE records SET note = 'Later'`)
	require.NoError(t, err)
	var out bytes.Buffer
	done := make(chan error)
	go func() { done <- site.Archive.Export(t.Context(), mina, &out) }()
	awaitLockWaiters(t, site, 1)

	require.NoError(t, edit.Commit(t.Context()))

	require.NoError(t, <-done)
	assert.NotContains(t, unpack(t, out.Bytes())[history.Manifest], "Later")
}

func TestStalledDownloadsHoldNoConnectionAndStopOnlyTheirOwner(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon := site.Person("mina"), site.Person("joon")
	site.Record(mina, site.Hobby(mina, "Diary", hobby.Private), site.Today(mina), "")
	site.Env.Exec(t, `UPDATE records SET note = (SELECT string_agg(md5(n::text), '') FROM generate_series(1, 5000) n)`) // They stall while packing it.
	var downloads sync.WaitGroup
	stalled, gone := make(chan struct{}), make(chan struct{})
	for range 10 {
		downloads.Go(func() {
			assert.ErrorIs(t, site.Archive.Export(t.Context(), mina, writerFunc(func([]byte) error {
				stalled <- struct{}{}
				<-gone
				return io.ErrClosedPipe
			})), io.ErrClosedPipe)
		})
		<-stalled
	}

	assert.Zero(t, site.DB.Stat().AcquiredConns())
	assert.NotEmpty(t, export(t, site, joon))
	assert.True(t, fault.Is(site.Archive.Export(t.Context(), mina, io.Discard), fault.TooMany))

	close(gone)
	downloads.Wait()
	assert.NotEmpty(t, export(t, site, mina))
}

func recordPhoto(t *testing.T, site *apptest.Site, who account.Viewer, hobbyID int64, d day.Date, alt string) photo.Stored {
	t.Helper()
	stored, err := site.Photos.Store(t.Context(), who, bytes.NewReader(picturetest.JPEG(t, 700, 10)))
	require.NoError(t, err)
	stored.Alt = alt
	_, err = site.Records.Save(t.Context(), who, hobbyID, d, record.Change{Photos: photo.Change{Add: []photo.Stored{stored}}})
	require.NoError(t, err)
	return stored
}

func TestAnExportWithLostPhotosHasTheRestAndSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon := site.Person("mina"), site.Person("joon")
	chess := site.Hobby(mina, "Chess", hobby.Private)
	both := recordPhoto(t, site, mina, chess, day.New(2026, 3, 1), "Both")
	large := recordPhoto(t, site, mina, chess, day.New(2026, 3, 2), "Large")
	small := recordPhoto(t, site, mina, chess, day.New(2026, 3, 3), "Small")
	recordPhoto(t, site, mina, chess, day.New(2026, 3, 4), "Whole")
	require.NotContains(t, unpack(t, export(t, site, mina)), "missing-photos.csv")
	site.SetAvatar(mina, "lostavatar")
	require.NoError(t, site.Files.Delete(t.Context(),
		both.Name+string(photo.Display), both.Name+string(photo.Thumb), large.Name+string(photo.Display), small.Name+string(photo.Thumb)))

	zipped := export(t, site, mina)

	assert.Equal(t, []string{
		"\uFEFFdate,hobby,description,file",
		",,,photos/00001.jpg", ",,,thumbnails/00001.jpg",
		"2026-03-01,Chess,Both,photos/00002.jpg", "2026-03-01,Chess,Both,thumbnails/00002.jpg",
		"2026-03-02,Chess,Large,photos/00003.jpg",
		"2026-03-03,Chess,Small,thumbnails/00004.jpg",
	}, strings.Fields(unpack(t, zipped)["missing-photos.csv"]))
	source, err := read(zipped)
	require.NoError(t, err)
	assert.Equal(t, "archive.missing_photos", source.LeftOut[0].ID)
	assert.Equal(t, 4, mustBring(t, site, joon, zipped).Records)
	assert.Equal(t, 3, site.Env.Count(t, `
		SELECT count(*) FROM photos p JOIN records r ON r.id = p.record_id
		WHERE account_id = $1 AND (alt, width) IN (('Large', 640), ('Small', 700), ('Whole', 700))`, joon.ID))
}

func TestAStoreThatFailsIsNotTakenForALostPhoto(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	name := recordPhoto(t, site, mina, site.Hobby(mina, "Chess", hobby.Private), site.Today(mina), "").Name
	path := filepath.Join(site.Config.DataDir, "photos", name[:2], name+string(photo.Display))
	require.NoError(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o700)))

	var failure *fs.PathError
	assert.ErrorAs(t, site.Archive.Export(t.Context(), mina, io.Discard), &failure)
}
