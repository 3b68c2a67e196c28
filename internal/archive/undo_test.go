package archive_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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

// undoLast undoes the latest import that can be, twice.
func undoLast(t *testing.T, site *apptest.Site, who account.Viewer) archive.Undone {
	t.Helper()
	imports, err := site.Archive.Undoable(t.Context(), who)
	require.NoError(t, err)
	require.NotEmpty(t, imports)
	for range 2 {
		require.NoError(t, site.Archive.Undo(t.Context(), who, imports[0].ID))
	}
	undone, err := site.Archive.Upload(t.Context(), who, imports[0].ID)
	require.NoError(t, err)
	return undone.Undone
}

func hobbyCalled(t *testing.T, site *apptest.Site, who account.Viewer, name string) hobby.Hobby {
	t.Helper()
	all, err := site.Hobbies.Of(t.Context(), who, who.ID)
	require.NoError(t, err)
	return all[slices.IndexFunc(all, func(h hobby.Hobby) bool { return h.Name == name })]
}

func TestUndoingLeavesAnAccountAsItWas(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, march := site.Person("mina"), day.New(2026, 3, 1)
	id := running(t, site, mina, "")
	site.Record(mina, id, march, "mine")
	site.SetPaused(id, march+3, march+4)
	before := rows(t, site, mina)
	mustBring(t, site, mina, []byte("date,hobby,status,amount,unit,activity\n"+
		"2026-03-01,Running,done,3,km,\n2026-03-02,Running,done,5,km,Hills\n2026-03-03,Running,skip\n2026-03-07,Running,skip\n2026-03-01,Chess,done\n"))
	require.Len(t, diary(t, site, mina), 3)

	assert.Equal(t, archive.Undone{Records: 2, Hobbies: 1}, undoLast(t, site, mina))

	assert.Equal(t, before, rows(t, site, mina))
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM import_parts`))
}

func TestUndoingAnArchiveTakesBackItsSettingsAndPictures(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	for seed := range uint64(4) {
		from, to := site.Person(fmt.Sprint("from", seed)), site.Person(fmt.Sprint("to", seed))
		life{rand.New(rand.NewPCG(seed, 8)), t, site, from}.live()
		before := rows(t, site, to)
		added := mustBring(t, site, to, export(t, site, from))
		require.NotEqual(t, before, rows(t, site, to))
		to, err := site.Accounts.Viewer(t.Context(), to.ID)
		require.NoError(t, err)

		assert.Equal(t, archive.Undone{Records: added.Records, Hobbies: added.Hobbies}, undoLast(t, site, to))
		assert.Equal(t, before, rows(t, site, to))
	}
}

func TestUndoingKeepsWhatHasChangedSince(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, march := site.Person("mina"), day.New(2026, 3, 1)
	mustBring(t, site, mina, []byte("Date,Chess,Knit,Run (km),Yoga,Zither\n2026-03-01,1,1,5,1,1\n2026-03-02,1,1,6,1,1\n2026-03-03,1,,,,\n2026-03-04,1,,,,\n"))
	id := func(name string) int64 { return hobbyCalled(t, site, mina, name).ID }
	site.Record(mina, id("Chess"), march, "Won")
	site.Photo(mina, id("Chess"), march+1)
	replaced, err := site.Records.On(t.Context(), mina, id("Chess"), march+2)
	require.NoError(t, err)
	_, err = site.Records.Delete(t.Context(), mina, replaced.ID)
	require.NoError(t, err)
	site.Record(mina, id("Chess"), march+2, "Again")
	require.NoError(t, site.Hobbies.Update(t.Context(), mina, id("Knit"), hobby.Edit{Change: hobby.Change{Name: new("Knitting")}}))
	site.Record(mina, id("Run"), march+5, "New")
	require.NoError(t, site.Hobbies.Delete(t.Context(), mina, id("Zither")))

	assert.Equal(t, archive.Undone{Records: 7, Hobbies: 1, KeptRecords: 2, KeptHobbies: 3}, undoLast(t, site, mina))

	assert.Equal(t, []string{
		"Chess  2026-03-01 Won 0", "Chess  2026-03-02  0", "Chess  2026-03-03 Again 0", "Knitting ", "Run km 2026-03-06 New 0",
	}, diary(t, site, mina))
}

func TestEachImportIsUndoneByItselfAndOnlyByItsOwner(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	mustBring(t, site, mina, []byte("date,hobby\n2026-03-01,Chess\n"))
	mustBring(t, site, mina, []byte("date,hobby\n2026-03-01,Chess\n2026-03-02,Chess\n"))
	imports, err := site.Archive.Undoable(t.Context(), mina)
	require.NoError(t, err)
	require.Len(t, imports, 2)
	assert.True(t, fault.Is(site.Archive.Undo(t.Context(), site.Person("joon"), imports[0].ID), fault.NotFound))

	assert.Equal(t, archive.Undone{Records: 1}, undoLast(t, site, mina))
	assert.Len(t, diary(t, site, mina), 1)

	site.Import(mina, "more.csv", "date,hobby\n2026-03-03,Chess\n")
	require.NoError(t, site.Archive.Undo(t.Context(), mina, imports[1].ID))
	assert.Equal(t, archive.Undone{Records: 1, Hobbies: 1}, undoLast(t, site, mina), "the hobby goes with the last of them")
	assert.Empty(t, diary(t, site, mina))
}

func TestAnImportCanBeUndoneForAMonthAndStaysAfterThat(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, start := site.Person("mina"), site.Now()
	mustBring(t, site, mina, []byte("date,hobby\n2026-03-01,Chess\n"))
	for want, days := range slices.Backward([]int{archive.UndoDays + 2, archive.UndoDays}) {
		site.Env.Clock.Set(start.AddDate(0, 0, days))
		require.NoError(t, site.Archive.Prune(t.Context()))
		imports, err := site.Archive.Undoable(t.Context(), mina)
		require.NoError(t, err)
		assert.Len(t, imports, want)
	}
	assert.Len(t, diary(t, site, mina), 1)
}

// BenchmarkImportAndUndo shows that both grow with the records.
func BenchmarkImportAndUndo(b *testing.B) {
	const hobbies = 10
	for _, days := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(days*hobbies), func(b *testing.B) {
			site, file := apptest.New(b), []byte("Date,A,B,C,D,E,F,G,K,I,J\n")
			mina := site.Person("mina")
			for ago := range day.Date(days) {
				file = fmt.Append(file, site.Today(mina)-ago, strings.Repeat(",yes", hobbies), "\n")
			}
			var undoing time.Duration
			for b.Loop() {
				require.Equal(b, days*hobbies, mustBring(b, site, mina, file).Records)
				imports, err := site.Archive.Undoable(b.Context(), mina)
				require.NoError(b, err)
				start := time.Now()
				require.NoError(b, site.Archive.Undo(b.Context(), mina, imports[0].ID))
				undoing += time.Since(start)
			}
			b.ReportMetric(undoing.Seconds()/float64(b.N), "undo-s/op")
		})
	}
}
