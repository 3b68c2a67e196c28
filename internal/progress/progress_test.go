package progress_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/testenv"
	"pastime/internal/progress"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func tile(t *testing.T, site *apptest.Site, viewer account.Viewer, hobbyID int64) progress.Tile {
	t.Helper()
	tile, err := site.Progress.Tile(t.Context(), viewer, hobbyID)
	require.NoError(t, err)
	return tile
}

func TestRecordsLandOnThePersonsOwnDays(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		zone     string
		dayStart int
		taps     []string // on the person's wall clock, one for each day in a row
		today    string
	}{
		"an evening in New York": {"America/New_York", 0, []string{"2026-01-01 20:25"}, "2026-01-01"},
		"a day that starts at 4": {"Asia/Seoul", 4, []string{"2026-09-08 03:59", "2026-09-09 00:20"}, "2026-09-08"},
		"a 25-hour day":          {"Europe/Berlin", 0, []string{"2025-10-25 00:05", "2025-10-26 23:55", "2025-10-27 00:05"}, "2025-10-27"},
		"after a 23-hour day":    {"Europe/Berlin", 0, []string{"2023-03-26 00:30", "2023-03-27 00:30"}, "2023-03-27"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := apptest.New(t)
			mina := site.PersonIn("mina", c.zone, c.dayStart)
			guitar := site.Hobby(mina, "Guitar", hobby.Public)
			for i, tap := range c.taps {
				at, err := time.ParseInLocation("2006-01-02 15:04", tap, mina.Calendar().Zone)
				require.NoError(t, err)
				site.Env.Clock.Set(at.UTC())
				before := tile(t, site, mina, guitar)
				require.Zero(t, before.Today.RecordID)
				require.Equal(t, i, before.Streak.Current)
				id := site.Record(mina, guitar, before.Today.Day, "")
				require.Equal(t, id, tile(t, site, mina, guitar).Today.RecordID)
			}
			after := tile(t, site, mina, guitar)
			require.Equal(t, c.today, after.Today.Day.String())
			require.Equal(t, len(c.taps), after.Streak.Current)
			for i, slot := range after.Days {
				require.Equal(t, after.Today.Day.Week(time.Monday)+day.Date(i), slot.Day, "each day is shown once")
			}
			badge := site.Frame(mina).Badge
			require.Equal(t, hobby.Badge{Done: 1, Total: 1}, badge)
		})
	}
}

func TestATileShowsThisWeeksStickersAndPauses(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	guitar, wednesday := site.Hobby(mina, "Guitar", hobby.Public), site.Today(mina)
	site.Record(mina, guitar, wednesday-3, "")
	id := site.Record(mina, guitar, wednesday-2, "")
	site.SetPaused(guitar, wednesday-1, wednesday-1)

	got := tile(t, site, mina, guitar)
	require.Equal(t, []progress.Slot{
		{Day: wednesday - 2, RecordID: id, Sticker: "happy"}, {Day: wednesday - 1, Paused: true}, {Day: wednesday},
	}, got.Days[:3])
	require.Equal(t, [2]int{2, 2}, [2]int{got.Stickers, got.Streak.Current})
}

func TestRaisingAStoredTargetLeavesPastWeeks(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	guitar, err := site.Hobbies.Create(t.Context(), mina, hobby.Change{Name: new("Guitar"), Rhythm: &hobby.Rhythm{PerWeek: 1}})
	require.NoError(t, err)
	for range 2 {
		site.Record(mina, guitar, site.Today(mina), "")
		site.Env.Clock.Add(7 * 24 * time.Hour)
	}
	site.Env.Exec(t, `INSERT INTO targets VALUES ($1, $2, 5)`, guitar, site.Today(mina))
	got := tile(t, site, mina, guitar)
	require.Equal(t, progress.Streak{Current: 2, Span: day.Week}, got.Streak)
	require.Equal(t, 5, got.Period.Target)
}

func TestAMoveWestMovesNoRecordAndBreaksNoStreak(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	site.Env.Clock.Set(time.Date(2026, 3, 15, 20, 0, 0, 0, time.UTC))
	mina := site.PersonIn("mina", "Asia/Seoul", 0)
	guitar, mondayInSeoul := site.Hobby(mina, "Guitar", hobby.Public), site.Today(mina)
	sunday := site.Record(mina, guitar, mondayInSeoul-1, "")
	site.Record(mina, guitar, mondayInSeoul, "")

	mina.Timezone = "America/Los_Angeles"
	got := tile(t, site, mina, guitar)
	require.Equal(t, progress.Slot{Day: mondayInSeoul - 1, RecordID: sunday, Sticker: "happy", Gold: true}, got.Today)
	require.Equal(t, 2, got.Streak.Current)
}

func TestTheDashboardHasOnlyTheViewersActiveHobbiesInOrder(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, ben := site.Person("mina"), site.Person("ben")
	guitar := site.Hobby(mina, "Guitar", hobby.Public)
	site.SetArchived(site.Hobby(mina, "Piano", hobby.Public))
	chess := site.Hobby(mina, "Chess", hobby.Private)
	site.Record(mina, chess, site.Today(mina), "")

	for viewer, want := range map[account.Viewer][]progress.Tile{
		mina: {tile(t, site, mina, guitar), tile(t, site, mina, chess)}, ben: {},
	} {
		got, err := site.Progress.Dashboard(t.Context(), viewer)
		require.NoError(t, err)
		require.Equal(t, want, got.Tiles)
	}
	_, err := site.Progress.Tile(t.Context(), ben, guitar)
	require.ErrorIs(t, err, fault.ErrNotFound, "a tile counts private records too")
}
