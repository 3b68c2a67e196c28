package progress_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
)

var monday = day.New(2026, 3, 2)

// history reads a calendar that starts on a Monday and ends today: x is a record, p a paused day,
// and P both. Each week has the target at its place, and the last target holds from then on.
func history(calendar string, targets ...int) *progress.History {
	h := &progress.History{WeekStart: time.Monday}
	for i, mark := range strings.ReplaceAll(calendar, " ", "") {
		h.Today = monday + day.Date(i)
		if mark == 'x' || mark == 'P' {
			h.Days = append(h.Days, h.Today)
		}
		if mark == 'p' || mark == 'P' {
			h.Hobby.Pauses = append(h.Hobby.Pauses, day.Range{First: h.Today, Last: h.Today})
		}
	}
	for week, perWeek := range targets {
		h.Hobby.Targets = append(h.Hobby.Targets, hobby.Target{Since: monday + day.Date(7*week+2), Rhythm: hobby.Rhythm{PerWeek: perWeek}})
	}
	return h
}

func TestAStreakFollowsTheCalendar(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		history       *progress.History
		current, best int
	}{
		"no record is no streak":                          {history("...", 7), 0, 0},
		"the unfinished day does not break it":            {history("xxx.", 7), 3, 3},
		"a missed day breaks it":                          {history("xxx..", 7), 0, 3},
		"the best run is remembered":                      {history("xxx.x", 7), 1, 3},
		"paused days do not break it":                     {history("xxppx", 7), 3, 3},
		"a record on a paused day lengthens it":           {history("xxPPx", 7), 5, 5},
		"a pause does not excuse the day after it":        {history("xxp.x", 7), 1, 2},
		"any three days make a week":                      {history("xxx.... ....xxx", 3), 2, 2},
		"the unfinished week does not break it":           {history("xxx.... ....xxx .......", 3), 2, 2},
		"a short week breaks it":                          {history("xxx.... xx..... xxx", 3), 1, 1},
		"extra days do not carry over":                    {history("xxxxxxx ....... .", 3), 0, 1},
		"a paused week neither breaks nor lengthens it":   {history("xxx.... Ppppppp xxx", 3), 2, 2},
		"records in a paused week can meet its target":    {history("xxx.... PPPpppp xxx", 3), 3, 3},
		"a week may be short by its paused days":          {history("xxx.... xxp.... xxx", 3), 2, 2},
		"a week may not be shorter than that":             {history("xxx.... x.p.... xxx", 3), 1, 1},
		"past weeks keep their lower target":              {history("xx..... xx..... xxxx...", 2, 2, 4), 3, 3},
		"a raised target applies to the week of the rise": {history("xx..... x..x... .", 2, 4), 0, 1},
		"a week that was met before the rise stays met":   {history("xx..... xx..... .", 2, 4), 2, 2},
		"past weeks keep their higher target":             {history("xx..... xx.....", 4, 2), 1, 1},
		"becoming daily keeps the days of good weeks":     {history("x.x.x.. ..xxx", 3, 7), 6, 6},
		"becoming daily does not mend a short week":       {history("x...... ..xxx", 3, 7), 3, 3},
	} {
		streak := c.history.Streak()
		require.Equal(t, c.current, streak.Current, name)
		require.Equal(t, c.best, c.history.Best().In(streak.Span), name)
	}
}

func TestWeeksBeginOnThePersonsOwnDay(t *testing.T) {
	t.Parallel()
	h := history("......x x", 2)
	require.Zero(t, h.Streak().Current)
	h.WeekStart = time.Sunday
	require.Equal(t, 1, h.Streak().Current)
}

func TestAReachedGoalMovesOnToItsNextMultiple(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ goalDays, stickers, want int }{{66, 0, 66}, {66, 66, 66}, {66, 67, 132}, {0, 5, 0}} {
		require.Equal(t, c.want, progress.Tile{Hobby: hobby.Hobby{GoalDays: c.goalDays}, Stickers: c.stickers}.Goal(), c)
	}
}
