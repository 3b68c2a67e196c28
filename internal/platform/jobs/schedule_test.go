package jobs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/day"
	"pastime/internal/platform/jobs"
)

func TestAScheduleGivesTheMomentsAroundNow(t *testing.T) {
	t.Parallel()
	berlin, err := day.Zone("Europe/Berlin")
	require.NoError(t, err)
	october := func(d, hour, minute int) time.Time { return time.Date(2025, 10, d, hour, minute, 0, 0, berlin) }
	nightly := jobs.Daily(day.Calendar{Zone: berlin}, 5*time.Minute)
	for name, c := range map[string]struct {
		schedule        jobs.Schedule
		now, last, next time.Time
	}{
		"just before the time":     {nightly, october(25, 0, 4), october(24, 0, 5), october(25, 0, 5)},
		"at the time":              {nightly, october(25, 0, 5), october(25, 0, 5), october(26, 0, 5)},
		"the end of a 25-hour day": {nightly, october(26, 23, 30), october(26, 0, 5), october(27, 0, 5)},
		"every ten minutes":        {jobs.Every(10 * time.Minute), october(25, 9, 19), october(25, 9, 10), october(25, 9, 20)},
	} {
		last, next := c.schedule(c.now)
		require.Equal(t, [2]time.Time{c.last.UTC(), c.next.UTC()}, [2]time.Time{last.UTC(), next.UTC()}, name)
		require.True(t, c.schedule.Next(c.now).After(next), "River must not wake before the job is due")
	}
}
