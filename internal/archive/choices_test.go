package archive_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/archive"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

func choose(t *testing.T, file string, choices archive.Choices) (*archive.Source, error) {
	t.Helper()
	source, err := read([]byte(file))
	require.NoError(t, err)
	return source, source.Choose(choices)
}

func TestHobbiesCanBeLeftOutRenamedAndMerged(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	site.Record(mina, running(t, site, mina, "km"), day.New(2026, 3, 3), "mine")
	source, err := choose(t, "Date,Run (km),Trail (m),Chess,Floss\n2026-03-01,5,1500,1,1\n2026-03-02,,800,,\n2026-03-03,9,,,\n",
		archive.Choices{Skip: []int{3}, Names: map[string]string{"Run": "running", "Trail": "RUNNING", "Chess": " Go "}})
	require.NoError(t, err)

	added, err := site.Archive.Import(t.Context(), mina, source, func(archive.Progress) {})

	require.NoError(t, err)
	assert.Equal(t, archive.Progress{Hobbies: 1, Records: 3, Total: 3, Kept: 1}, added)
	assert.Equal(t, []string{
		"Go  2026-03-01  0", "Running km 2026-03-01  6500", "Running km 2026-03-02  800", "Running km 2026-03-03 mine 0",
	}, diary(t, site, mina))
}

func TestAMergeOrANameThatCannotBeStoredIsRefused(t *testing.T) {
	const file = "date,hobby,minutes\n2026-03-01,Run,1000\n2026-03-01,Walk,1000\n"
	for _, name := range []string{"Run", strings.Repeat("x", hobby.MaxName+1)} {
		_, err := choose(t, file, archive.Choices{Names: map[string]string{"Walk": name}})
		assert.True(t, fault.Is(err, fault.Invalid), "%s: %v", name, err)
	}
}

func TestAnImportThatGivesNoDaysIsRefused(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	_, err := bring(t, site, mina, []byte("Date,Chess\n2062-03-01,yes\n"))
	assert.ErrorContains(t, err, "import.all_future")

	waiting := upload(t, site, mina, []byte("Date,Chess,Yoga\n2026-03-01,yes,no\n"))
	assert.ErrorContains(t, site.Archive.ConfirmChosen(t.Context(), mina, waiting.ID, archive.Choices{}, []int{1}), "import.no_days_chosen")
	assert.Empty(t, diary(t, site, mina))
}

func TestStravasTimesGoByTheAccountsCalendar(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	const file = "Activity ID,Activity Date,Activity Type\n1,\"Mar 1, 2026, 5:00:00 PM\",Run\n"
	for dayStart, want := range map[int]day.Date{0: day.New(2026, 3, 2), 4: day.New(2026, 3, 1)} {
		who := site.PersonIn(fmt.Sprint("from", dayStart), "Asia/Seoul", dayStart)
		preview, err := site.Archive.Preview(t.Context(), who, upload(t, site, who, []byte(file)), archive.Choices{})
		require.NoError(t, err)
		assert.Equal(t, want, preview.Samples[0].Day)
	}
}
