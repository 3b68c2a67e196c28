package day_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/day"
)

func calendar(t *testing.T, name string, startHour int) day.Calendar {
	t.Helper()
	zone, err := day.Zone(name)
	require.NoError(t, err)
	return day.Calendar{Zone: zone, StartHour: startHour}
}

func TestTodayFollowsThePersonsZoneAndDayStart(t *testing.T) {
	for _, c := range []struct {
		zone      string
		startHour int
		now, want string
	}{
		{"America/New_York", 0, "2026-01-02T01:25:00Z", "2026-01-01"},
		{"Asia/Seoul", 4, "2026-09-09T00:20:00+09:00", "2026-09-08"},
		{"Asia/Seoul", 4, "2026-09-09T04:00:00+09:00", "2026-09-09"},
		{"Europe/Berlin", 0, "2023-03-27T00:30:00+02:00", "2023-03-27"},
		{"Europe/Berlin", 0, "2025-10-26T23:30:00+01:00", "2025-10-26"},
		{"Europe/Berlin", 4, "2023-03-26T04:10:00+02:00", "2023-03-26"}, // only 3 h 10 after midnight
	} {
		now, err := time.Parse(time.RFC3339, c.now)
		require.NoError(t, err)
		assert.Equal(t, c.want, calendar(t, c.zone, c.startHour).Today(now).String(), "%+v", c)
	}
}

func TestEveryDayStartsExactlyWhereTodayTurns(t *testing.T) {
	for _, zone := range []string{"Europe/Berlin", "America/Havana", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"} {
		for hour := range 6 {
			c := calendar(t, zone, hour)
			for d := day.New(2025, 1, 1); d < day.New(2026, 1, 1); d++ {
				start := c.Start(d)
				require.Equal(t, d, c.Today(start), "%s from %d:00", zone, hour)
				require.Equal(t, d-1, c.Today(start.Add(-time.Nanosecond)), "%s from %d:00", zone, hour)
				require.Equal(t, time.Second, c.Left(start.Add(-time.Second)))
			}
		}
	}
}

func TestWeeksAndMonthsBeginWhereExpected(t *testing.T) {
	friday := day.New(2026, 12, 25)
	assert.Equal(t, "2026-12-21", friday.Week(time.Monday).String())
	assert.Equal(t, "2026-12-20", friday.Week(time.Sunday).String())
	assert.Equal(t, "2026-12-19", friday.Week(time.Saturday).String())
	assert.Equal(t, "2027-01-01", friday.Month(1).String())
}

func TestOnlyIANANamesAreZones(t *testing.T) {
	for _, name := range []string{"", "Local", "./UTC", "../etc/passwd", "Asia//Seoul", "Mars/Olympus"} {
		_, err := day.Zone(name)
		assert.Error(t, err, name)
	}
}

func TestAZoneIsFoundHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"Asia/Seoul" + " ": "Asia/Seoul", "asia/seoul": "Asia/Seoul", "Seoul": "Asia/Seoul", "서울": "Asia/Seoul", "utc": "UTC",
		"asia/calcutta": "Asia/Calcutta", "etc/gmt-9": "Etc/GMT-9", "AMERICA/PORT-AU-PRINCE": "America/Port-au-Prince",
		"Sao Paulo": "America/Sao_Paulo", "america/new york": "America/New_York", "New_York\u200B": "America/New_York",
	} {
		zone, err := day.Zone(typed)
		require.NoError(t, err)
		require.Equal(t, want, zone.String())
	}
	require.Greater(t, len(day.Places), 400)
	for _, place := range day.Places {
		_, err := day.Zone(place.Zone)
		require.NoError(t, err)
	}
}

func TestWeekdaysAndAnniversariesFollowTheCalendar(t *testing.T) {
	t.Parallel()
	for d := day.Date(-10); d < 10; d++ {
		require.Equal(t, d.Time().Weekday(), d.Weekday())
	}
	require.Equal(t, day.New(2027, 2, 28), day.New(2028, 2, 29).YearAgo())
	require.Equal(t, day.New(2027, 3, 1), day.New(2028, 3, 1).YearAgo())
	require.Equal(t, day.New(2025, 12, 31), day.New(2026, 12, 31).YearAgo())
}
