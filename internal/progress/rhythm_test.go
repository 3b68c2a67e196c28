package progress_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
)

var monWedFri = hobby.Rhythm{Weekdays: 1<<time.Monday | 1<<time.Wednesday | 1<<time.Friday}

// weekly is history with a rhythm from each week's Monday.
func weekly(calendar string, rhythms ...hobby.Rhythm) *progress.History {
	h := history(calendar)
	for week, rhythm := range rhythms {
		h.Hobby.Targets = append(h.Hobby.Targets, hobby.Target{Since: monday + day.Date(7*week), Rhythm: rhythm})
	}
	return h
}

func in2026(month time.Month, dayOfMonth int) day.Date { return day.New(2026, month, dayOfMonth) }

func monthly(n int, today day.Date, days ...day.Date) *progress.History {
	return &progress.History{Hobby: hobby.Hobby{Targets: []hobby.Target{{Rhythm: hobby.Rhythm{PerMonth: n}}}}, Days: days, Today: today, WeekStart: time.Monday}
}

func due(h *progress.History) bool { return h.Hobby.Due(h.Today, h.Days, h.WeekStart) }

func TestChosenWeekdaysAreKeptDayByDay(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		history *progress.History
		streak  int
		due     bool
	}{
		"a rest day breaks nothing":           {weekly("x.x.x.. x.x.x.. x.", monWedFri), 7, false},
		"an extra day counts":                 {weekly("x.x.x.. x.x.x.. xx", monWedFri), 8, false},
		"a missed weekday breaks it":          {weekly("x.x.x.. x...x.. x.", monWedFri), 2, false},
		"another day does not make up for it": {weekly("x..xx..", monWedFri), 2, false},
		"today is not yet missed":             {weekly("x.x.x.. x..", monWedFri), 4, true},
		"a paused weekday is not due":         {weekly("x.x.p", monWedFri), 2, false},
		"past days keep the daily rhythm":     {weekly("x.x.xxx x.x", hobby.EveryDay, monWedFri), 5, true},
		"past days keep their rest":           {weekly("x.x.x.. xx", monWedFri, hobby.EveryDay), 5, true},
		"kept weekdays are kept weeks":        {weekly("x.x.x.. xx.", monWedFri, hobby.Rhythm{PerWeek: 2}), 2, false},
		"a met week rests":                    {weekly("xxx.", hobby.Rhythm{PerWeek: 3}), 1, false},
		"the day that meets a week was due":   {weekly("xxx", hobby.Rhythm{PerWeek: 3}), 1, true},
	} {
		assert.Equal(t, c.streak, c.history.Streak().Current, name)
		assert.Equal(t, c.due, due(c.history), name)
	}
}

func TestAMonthlyRhythmCountsMonths(t *testing.T) {
	t.Parallel()
	kept := day.List{in2026(1, 3), in2026(1, 20), in2026(2, 1), in2026(2, 27)}

	assert.Equal(t, progress.Streak{Current: 2, Span: day.Month}, monthly(2, in2026(3, 2), kept...).Streak())
	assert.Zero(t, monthly(2, in2026(4, 1), kept...).Streak().Current, "March was missed")
	assert.Zero(t, monthly(3, in2026(3, 2), kept...).Streak().Current)
	assert.True(t, due(monthly(2, in2026(3, 2), kept...)))

	met := monthly(2, in2026(1, 21), kept[:2]...)
	assert.False(t, due(met))
	assert.Equal(t, in2026(2, 1), met.NextDue())
}

func TestAShortMonthAsksForNoMoreDaysThanItHas(t *testing.T) {
	t.Parallel()
	february := monthly(31, in2026(3, 1))
	for d := in2026(2, 1); d < in2026(3, 1); d++ {
		february.Days = append(february.Days, d)
	}
	assert.Equal(t, 1, february.Streak().Current)
}

func TestWeeksAndMonthsAreEachJudgedByTheRhythmThatTheyHad(t *testing.T) {
	t.Parallel()
	once := hobby.Rhythm{PerWeek: 1}
	toMonthly := weekly("x...... x...... x...... x...... x...... x...... x...... x...... x...... x", once)
	toMonthly.Hobby.Targets = append(toMonthly.Hobby.Targets, hobby.Target{Since: in2026(4, 29), Rhythm: hobby.Rhythm{PerMonth: 10}})
	assert.Equal(t, 1, toMonthly.Streak().Current, "March kept its weeks, and April had no chance of ten")

	toWeekly := monthly(1, in2026(3, 4), in2026(1, 5), in2026(2, 10), in2026(3, 3))
	toWeekly.Hobby.Targets = append(toWeekly.Hobby.Targets, hobby.Target{Since: in2026(3, 2), Rhythm: once})
	assert.Equal(t, progress.Streak{Current: 3, Span: day.Week}, toWeekly.Streak(), "the empty weeks of kept months are passed over")
	assert.Equal(t, 2, toWeekly.Best().In(day.Month))
}

func TestStrengthFollowsTheRhythm(t *testing.T) {
	t.Parallel()
	perWeekday := math.Pow(0.5, math.Sqrt(3.0/7)/13*7/3)
	perWeek := perWeekday * perWeekday * perWeekday

	assert.InDelta(t, 1-perWeek, weekly("x.x.x..", monWedFri).Strength(), 1e-9)
	assert.InDelta(t, (1-perWeek)*perWeekday, weekly("x.x.x.. ..", monWedFri).Strength(), 1e-9)

	twice := monthly(2, in2026(12, 31))
	for month := time.January; month <= time.December; month++ {
		twice.Days = append(twice.Days, in2026(month, 3), in2026(month, 20))
	}
	assert.Greater(t, twice.Strength(), 0.95)
	assert.InDelta(t, 0.5, monthly(4, twice.Today, twice.Days...).Strength(), 0.03)
}

func TestAPeriodAsksNothingOfADayThatWasOneOfRest(t *testing.T) {
	t.Parallel()
	h := weekly("x.x.x.. x.x.xxx xx", monWedFri)
	h.Hobby.Targets = append(h.Hobby.Targets,
		hobby.Target{Since: monday + 11, Rhythm: hobby.EveryDay}, hobby.Target{Since: monday + 14, Rhythm: hobby.Rhythm{PerWeek: 2}})

	assert.Equal(t, 3, h.Streak().Current)
}

func TestAWeekThatANewFirstWeekdayChangedAsksForAtMostSevenDays(t *testing.T) {
	t.Parallel()
	for start := range time.Weekday(7) {
		h := weekly("xxxxxxx xxxxxxx xxxxxxx xxxxxxx", hobby.EveryDay)
		h.Hobby.Targets = append(h.Hobby.Targets, hobby.Target{Since: monday + 27, Rhythm: hobby.Rhythm{PerWeek: 1}})
		h.WeekStart, h.Hobby.WeekChanges = start, []day.WeekChange{{On: monday + 9, From: time.Monday}}
		whole, changed := h.Streak().Current, h.Hobby.Weeks(start).Of(monday+9)
		h.Days = slices.Delete(h.Days, 7, 8)

		assert.Equal(t, changed.Len() > 7, h.Streak().Current == whole, start)
	}
}
