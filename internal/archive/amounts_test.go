package archive_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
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
	for unit, want := range map[string][3]string{"": {"km", "5.2", "Canal"}, "KM": {"KM", "5.2", "Canal"}, "miles": {"miles", "0", "5.2 km\nCanal"}} {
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
