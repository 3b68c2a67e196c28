package archive_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/hobby"
	"pastime/internal/moderation"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

func running(t *testing.T, site *apptest.Site, who account.Viewer, unit string) int64 {
	t.Helper()
	id, err := site.Hobbies.Create(t.Context(), who, hobby.Change{Name: new("Running"), Unit: &unit})
	require.NoError(t, err)
	return id
}

// runnersArchive has 5.2 km today, and a day without an amount before it.
func runnersArchive(t *testing.T, site *apptest.Site) []byte {
	t.Helper()
	mina := site.Person("mina")
	id := running(t, site, mina, "km")
	site.Record(mina, id, site.Today(mina)-1, "")
	_, err := site.Records.Save(t.Context(), mina, id, site.Today(mina), record.Change{Note: new("Canal"), Amount: &record.TypedAmount{Text: "5.2"}})
	require.NoError(t, err)
	return export(t, site, mina)
}

func TestOurOwnTableBringsItsAmountsAndItsDaysWithout(t *testing.T) {
	t.Parallel()
	table := unpack(t, runnersArchive(t, apptest.New(t)))["records.csv"]
	assert.Contains(t, table, ",private,5.2,km\r\n")

	source, err := read([]byte(table))

	require.NoError(t, err)
	h := source.Hobbies[0]
	require.Len(t, h.Records, 2)
	assert.Equal(t, "km", h.Unit)
	assert.Equal(t, []amount.Amount{0, 5200}, []amount.Amount{h.Records[0].Amount, h.Records[1].Amount})
	assert.Equal(t, "Canal", h.Records[1].Note)
}

func TestAMergeNeverAddsAmountsOfAnotherUnit(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	zipped := runnersArchive(t, site)
	for unit, want := range map[string][3]string{"": {"km", "5.2", "Canal"}, "KM": {"KM", "5.2", "Canal"}, "m": {"m", "5200", "Canal"}, "laps": {"laps", "0", "5.2 km\nCanal"}} {
		who := site.Person("in" + unit)
		id := running(t, site, who, unit)

		mustBring(t, site, who, zipped)

		h, err := site.Hobbies.Own(t.Context(), who, id)
		require.NoError(t, err)
		r, err := site.Records.On(t.Context(), who, id, site.Today(who))
		require.NoError(t, err)
		assert.Equal(t, want, [3]string{h.Unit, r.Amount.String(), r.Note})
	}
}

func TestAnAmountOfAnotherUnitIsKeptBesideAFullNoteAndShowsNoHiddenOne(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	id, today := running(t, site, mina, "km"), site.Today(mina)
	var spam int64
	for ago, note := range []string{strings.Repeat("a", record.MaxNote), "Spam"} {
		saved, err := site.Records.Save(t.Context(), mina, id, today-day.Date(ago), record.Change{Note: &note, Audience: new(hobby.Public), Amount: &record.TypedAmount{Text: "5.2"}})
		require.NoError(t, err)
		spam = saved.ID
	}
	zipped := export(t, site, mina)
	_, err := site.Reports.File(t.Context(), site.Person("joon"), moderation.Target{Kind: moderation.Record, ID: spam}, moderation.Complaint{Reason: "spam"})
	require.NoError(t, err)
	site.Env.Exec(t, `DELETE FROM records; UPDATE hobbies SET unit = 'laps'; UPDATE reports SET outcome = 'hidden', settled_at = now()`)

	mustBring(t, site, mina, zipped)

	assert.Equal(t, 2, site.Env.Count(t, `SELECT count(*) FROM records`))
	assert.Equal(t, []int{1, 1}, []int{
		site.Env.Count(t, `SELECT count(*) FROM visible_records(0)`), site.Env.Count(t, `SELECT count(*) FROM visible_records(0) WHERE activity = '5.2 km'`),
	})
}

func TestAFileWhoseAmountsOnceWentIntoNotesDoublesNothing(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	id, first := running(t, site, mina, ""), day.New(2026, 3, 1)
	site.Record(mina, id, first, "5.5 km")
	file := pack(map[string]string{
		"Habits.csv":         "Position,Name,Type,Unit\n001,Running,NUMERICAL,km\n",
		"001/Checkmarks.csv": "2026-03-02,3000\n2026-03-01,5500\n",
	})

	assert.Equal(t, archive.Progress{Records: 1, Total: 1, Kept: 1}, mustBring(t, site, mina, file))
	assert.Equal(t, archive.Progress{Kept: 2}, mustBring(t, site, mina, file))

	assert.Equal(t, []string{"Running km 2026-03-01 5.5 km 0", "Running km 2026-03-02  3000"}, diary(t, site, mina))
}
