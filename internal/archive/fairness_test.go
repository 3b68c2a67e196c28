package archive_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

const smallTable = "date,hobby\n2020-01-01,Chess\n"

func awaitLockWaiters(t *testing.T, site *apptest.Site, n int) {
	t.Helper()
	require.Eventually(t, func() bool {
		return site.Env.Count(t, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) >= n
	}, time.Minute, 5*time.Millisecond)
}

// slowFile says when it is being read, and gives nothing until it is let go.
type slowFile struct{ reading, letGo chan struct{} }

func (f slowFile) ReadAt([]byte, int64) (int, error) {
	f.reading <- struct{}{}
	<-f.letGo
	return 0, io.ErrClosedPipe
}

// holdSlots has each person upload a slow file. It returns their results, and lets the files go when told or at the end.
func holdSlots(t *testing.T, site *apptest.Site, people ...account.Viewer) (file slowFile, results chan error, letGo func()) {
	t.Helper()
	file, results = slowFile{make(chan struct{}, len(people)), make(chan struct{})}, make(chan error, len(people))
	for _, who := range people {
		go func() {
			_, err := site.Archive.Receive(t.Context(), who, archive.File{Name: "slow", Data: file, Size: 1})
			results <- err
		}()
	}
	letGo = sync.OnceFunc(func() { close(file.letGo) })
	t.Cleanup(letGo)
	return file, results, letGo
}

func TestOneAccountsFilesLeaveASlotForOthers(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon := site.Person("mina"), site.Person("joon")

	file, results, _ := holdSlots(t, site, mina, mina, mina, mina, mina)

	assert.True(t, fault.Is(<-results, fault.TooMany), "one reads and three wait")
	<-file.reading
	preview, err := site.Archive.Preview(t.Context(), joon, upload(t, site, joon, []byte(smallTable)), archive.Choices{})
	require.NoError(t, err)
	assert.Len(t, preview.Hobbies, 1)
	assert.Empty(t, file.reading)
}

func TestAnImportThatHasNoSlotGivesItsWorkerBack(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	require.NoError(t, site.Archive.Confirm(t.Context(), mina, upload(t, site, mina, []byte(smallTable)), archive.Choices{}))
	file, _, letGo := holdSlots(t, site, site.Person("joon"), site.Person("haru"))
	<-file.reading
	<-file.reading

	site.RunInBackground()

	require.Eventually(t, func() bool {
		return site.Env.Count(t, `SELECT count(*) FROM river_job WHERE kind = 'import' AND state <> 'running' AND metadata ? 'snoozes'`) == 1
	}, time.Minute, 10*time.Millisecond)
	_, err := site.Archive.Receive(t.Context(), mina, archive.File{Name: "next", Data: strings.NewReader(smallTable), Size: int64(len(smallTable))})
	assert.Equal(t, fault.Field("", "import.running"), err, "it is refused without waiting for a slot")
	letGo()
	site.AwaitJobs("import")
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM records`))
}

func TestChangesThatWaitForAnImportHoldNoConnections(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	source, err := read([]byte(smallTable))
	require.NoError(t, err)

	_, err = site.Archive.Import(t.Context(), mina, source, func(archive.Progress) {
		before := site.DB.Stat().AcquireCount()
		briefly, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		_, err := site.Hobbies.Create(briefly, mina, hobby.Change{Name: new("Guitar")})
		assert.ErrorIs(t, err, fault.ErrBusy)
		assert.Equal(t, before, site.DB.Stat().AcquireCount())
	})

	require.NoError(t, err)
}

func TestLongNotesAreInsertedInSmallBatches(t *testing.T) {
	t.Parallel()
	site, table := apptest.New(t), bytes.NewBufferString("date,hobby,note\n")
	for i := range 120 {
		fmt.Fprintf(table, "%s,Diary,%s\n", day.Date(10_000+i), strings.Repeat("a", 10_000))
	}
	source, err := read(table.Bytes())
	require.NoError(t, err)
	var added []int

	_, err = site.Archive.Import(t.Context(), site.Person("mina"), source, func(p archive.Progress) { added = append(added, p.Records) })

	require.NoError(t, err)
	assert.Equal(t, []int{53, 106, 120}, added)
}
