package archive_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/messages"
)

// version1 is a released format. The file is never changed.
func version1(tb testing.TB) map[string]string {
	tb.Helper()
	data, err := os.ReadFile("testdata/version1.zip")
	require.NoError(tb, err)
	return unpack(tb, data)
}

func TestAVersion1ArchiveOpensWhole(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")

	assert.Equal(t, archive.Progress{Hobbies: 2, Records: 3, Total: 3}, mustBring(t, site, mina, pack(version1(t))))

	want, err := read(pack(version1(t)))
	require.NoError(t, err)
	got, err := read(export(t, site, mina))
	require.NoError(t, err)
	want.Settings.Suggested = new(true) // Version 1 does not say.
	assert.Equal(t, want.Settings, got.Settings)
	for i, h := range want.Hobbies {
		assert.EqualExportedValues(t, h, got.Hobbies[i])
	}
	assert.Equal(t, version1(t)["photos/00002.jpg"], unpack(t, export(t, site, mina))["photos/00002.jpg"])
	assert.Equal(t, "archive.other_people", want.LeftOut[0].ID)
}

func TestAnArchiveFromBeforeSwitchesAndRemindersLeavesThemAlone(t *testing.T) {
	t.Parallel()
	site, files := apptest.New(t), version1(t)
	require.NotRegexp(t, "muted_notifications|reminder_hour|reactions|coach_reads_notes", files[history.Manifest])
	mina := site.Person("mina")
	require.NoError(t, site.Notifications.Want(t.Context(), mina, []notification.Kind{notification.Reply}, ""))

	assert.Equal(t, 3, mustBring(t, site, mina, pack(files)).Records)

	wanted, err := site.Notifications.Wanted(t.Context(), mina)
	require.NoError(t, err)
	assert.Equal(t, []notification.Kind{notification.Reply}, wanted)
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM reminders`))
}

func TestAnEditedArchiveIsRefusedByPlaceAndCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ from, to, message string }{
		{`"version":1`, `"version":3`, "from a newer Pastime"},
		{`"version":1`, "\n\"version\"::1", "line 2"},
		{`"sticker":"tough"`, `"sticker":"tough","amount":1000000.001`, "“amount” is missing or not valid"},
		{`"sticker":"tough"`, `"sticker":"tough","amount":1e3`, "1e3 is not an amount"},
		{`"per_week":`, `"per_month":2,"per_week":`, "“per_month” is missing or not valid"},
		{`"sticker":"tough"`, `"sticker":"sad"`, "“sticker” is missing or not valid in “기타, 2026-03-02”"},
		{`"day":"2026-03-02"`, `"day":"2026-03-01"`, "“day”"},
		{`"name":"Running"`, `"name":"기타"`, "“name”"},
		{`"per_week":3`, `"per_week":8`, "“per_week”"},
		{`"archived":true`, `"reminder_hour":24`, "“reminder_hour”"},
		{`"email":""`, `"muted_notifications":["record_hidden"]`, "“muted_notifications”"},
		{`"note":"`, `"note":"\u0000`, "“note”"},
		{`"Asia/Seoul"`, `"../etc"`, "“timezone”"},
		{`photos/00002.jpg`, `../secret`, "not in the zip"},
		{`"hobbies":[`, `"hobbies":[` + strings.Repeat("{},", 2*history.MaxRows), "more than 500000"},
		{`"records":[`, `"records":[` + strings.Repeat("0,", 2*history.MaxRows), "more than 500000"},
		{`"hobbies":[`, `"Hobbies":[` + strings.Repeat("0,", hobby.MaxInAll) + `0],"hobbies":[`, "500 hobbies"},
	} {
		files := version1(t)
		files[history.Manifest] = strings.Replace(files[history.Manifest], c.from, c.to, 1)
		_, err := read(pack(files))
		refusal, ok := errors.AsType[*fault.Error](err)
		require.True(t, ok, c.message)
		assert.Contains(t, messages.In("en").Fault(refusal), c.message)
	}
}

func TestTextThatLooksLikeAListIsNotCounted(t *testing.T) {
	t.Parallel()
	files := version1(t)
	lookalike := `"email":"\"[` + strings.Repeat("{},", 2*history.MaxRows) + `\\"`
	files[history.Manifest] = strings.Replace(files[history.Manifest], `"email":""`, lookalike, 1)

	source, err := read(pack(files))

	require.NoError(t, err)
	assert.NotEmpty(t, source.Email)
}

func TestAnImportThatFailsLateLeavesNothing(t *testing.T) {
	t.Parallel()
	site, files := apptest.New(t), version1(t)
	files["photos/00001.jpg"] = "not a picture" // the avatar, which comes last

	_, err := bring(t, site, site.Person("mina"), pack(files))

	assert.True(t, fault.Is(err, fault.Invalid))
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM hobbies`))
}

func TestAnArchiveCannotBringInMetadata(t *testing.T) {
	t.Parallel()
	site, files := apptest.New(t), version1(t)
	mina := site.Person("mina")
	files["photos/00001.jpg"] += picturetest.Camera + "\xff\xd9"
	files["photos/00002.jpg"] = string(picturetest.SidewaysJPEG(t))

	mustBring(t, site, mina, pack(files))

	assert.NotContains(t, string(export(t, site, mina)), picturetest.Camera)
}

func TestThePlanSaysWhatTheImportDoes(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	site.Record(mina, site.Hobby(mina, "Guitar", hobby.Public), site.Today(mina), "Mine")
	table := "date,hobby,note\n2026-03-10,GUITAR,\n2026-03-11,GUITAR,Theirs\n2026-03-12,GUITAR,\n"
	for i := range hobby.MaxActive {
		table += fmt.Sprintf("2020-01-01,Hobby %d,\n", i)
	}
	source, err := read([]byte(table))
	require.NoError(t, err)

	plan, err := site.Archive.Plan(t.Context(), mina, source)

	require.NoError(t, err)
	today := site.Today(mina)
	assert.EqualExportedValues(t, archive.Planned{
		Name: "GUITAR", Days: 3, Dates: day.List{today - 1, today, today + 1}, First: today - 1, Last: today + 1, Rhythm: hobby.EveryDay,
		Merges: "Guitar", Kept: 1, Future: 1,
	}, plan.Hobbies[0])
	assert.Equal(t, []bool{false, true}, []bool{plan.Hobbies[49].PastLimit, plan.Hobbies[50].PastLimit})
	assert.Equal(t, archive.Progress{Hobbies: 50, Records: 51, Kept: 1, Total: 51}, mustBring(t, site, mina, []byte(table)))
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM hobbies WHERE archived`))
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM records WHERE audience <> 'private' AND note = 'Mine'`))
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM records WHERE note = 'Theirs' OR day > $1`, today))
}

func TestAnImportedPauseGoesAroundARecordThatIsHere(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	id := site.Hobby(mina, "기타", hobby.Private)
	site.Record(mina, id, day.New(2026, 3, 5), "")

	mustBring(t, site, mina, pack(version1(t)))

	h, err := site.Hobbies.Own(t.Context(), mina, id)
	require.NoError(t, err)
	assert.Equal(t, "[{2026-03-04 2026-03-04} {2026-03-06 2026-03-08}]", fmt.Sprint(h.Pauses))
	assert.Zero(t, site.Env.Count(t, `SELECT count(*) FROM accounts WHERE timezone <> 'UTC'`), "an account in use keeps its settings")
}

func TestTheTableOpensInASpreadsheetAndComesBack(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon := site.Person("mina"), site.Person("joon")
	site.Record(mina, site.Hobby(mina, "@기타", hobby.Private), site.Today(mina), "=1+1\n\"two\"")

	table := unpack(t, export(t, site, mina))["records.csv"]

	require.True(t, strings.HasPrefix(table, "\uFEFFdate,hobby,"))
	cells, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"2026-03-11", "'@기타", "'=1+1\n\"two\"", "0", "", "happy", "private", "", ""}, cells[1])
	mustBring(t, site, joon, []byte(table))
	assert.Equal(t, table, unpack(t, export(t, site, joon))["records.csv"])
}

func FuzzManifest(f *testing.F) {
	files := version1(f)
	f.Add(files[history.Manifest])
	f.Add(`{"version":1,"hobbies":[null,{"records":[{"photos":[{}]}]}]}`)
	f.Fuzz(func(t *testing.T, manifest string) {
		files[history.Manifest] = manifest
		source, err := read(pack(files))
		if _, shown := errors.AsType[*fault.Error](err); !shown {
			require.NoError(t, err)
			assert.Len(t, source.Outline().Hobbies, len(source.Hobbies))
		}
	})
}

func BenchmarkImport(b *testing.B) {
	site, people := apptest.New(b), 0
	for _, rows := range []int{10_000, 100_000} {
		table := []byte("date,hobby,note,minutes\n")
		for i := range rows {
			table = fmt.Appendf(table, "%s,Hobby %d,오늘도 연습 number %d,20\n", day.Date(10_000+i%5000), i/5000, i)
		}
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			for b.Loop() {
				people++
				require.Equal(b, rows, mustBring(b, site, site.Person(fmt.Sprint("person", people)), table).Records)
			}
		})
	}
}
