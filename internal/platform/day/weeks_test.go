package day_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"pastime/internal/platform/day"
)

func TestWeeksCoverEveryDayOnceAndPastOnesKeepTheirBounds(t *testing.T) {
	t.Parallel()
	weekday := func(t *rapid.T) time.Weekday { return time.Weekday(rapid.IntRange(0, 6).Draw(t, "weekday")) }
	rapid.Check(t, func(t *rapid.T) {
		const first = day.Date(20_000)
		weeks, today := day.Weeks{Start: weekday(t)}, first
		for range rapid.IntRange(1, 6).Draw(t, "changes") {
			today += day.Date(rapid.IntRange(1, 12).Draw(t, "days"))
			before := weeks
			weeks = day.Weeks{Start: weekday(t), Changes: append(weeks.Changes, day.WeekChange{On: today, From: weeks.Start})}
			for d := first; d < before.Of(today).First; d++ {
				require.Equal(t, before.Of(d), weeks.Of(d))
			}
			require.Equal(t, before.Of(today).First, weeks.Of(today).First)
		}
		for d := first; d < today+14; d++ {
			week := weeks.Of(d)
			require.True(t, week.Has(d))
			require.Equal(t, []day.Range{week, week}, []day.Range{weeks.Of(week.First), weeks.Of(week.Last)})
		}
		require.Equal(t, weeks.Start, weeks.Of(today+7).First.Weekday())
	})
}
