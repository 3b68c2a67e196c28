// Package stats adds up a hobby's records over time.
package stats

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/progress"
)

// Bars is how many periods a chart shows at a time.
const Bars = 12

// Spans lists what the charts can count by. The first is the default.
var Spans = []day.Span{day.Week, day.Month, day.Year}

// Focus says which stretch of a long history the statistics show. The zero Focus is the latest weeks and this year.
// A stretch beyond the history gives the nearest one.
type Focus struct {
	By    day.Span
	Until day.Date // a day in the last period of the charts
	Year  int
}

// Sum is what the records of some days add up to.
type Sum struct {
	day.Range
	Days, Minutes int
	Amount        amount.Amount
}

// Stats is a hobby's statistics.
type Stats struct {
	Focus   Focus // as it was taken
	All     Sum   // from the first record, or today if there is none, to today
	Periods []Sum // oldest first
	Bests   Bests
	Year    Year
}

// Year is the calendar year in focus.
type Year struct {
	day.Range
	Days       day.List // that are recorded
	Weekdays   [7]int   // records, by time.Weekday
	Activities []Activity
	Strength   []Point // at the end of each week so far
}

// Activity is a line, and the records that have it.
type Activity struct {
	Name          string
	Days, Minutes int
	Amount        amount.Amount
}

// Point is the strength at the end of a day.
type Point struct {
	Day      day.Date
	Strength float64
}

// Service reads statistics.
type Service struct {
	db  *postgres.Pool
	now day.Clock
}

// New returns the service.
func New(db *postgres.Pool, now day.Clock) *Service { return &Service{db: db, now: now} }

// Of draws on those of a hobby's records that the viewer may see, and counts days as its owner does.
func (s *Service) Of(ctx context.Context, viewer, owner account.Viewer, h hobby.Hobby, focus Focus) (stats Stats, err error) {
	defer fault.Wrap(&err, "read a hobby's statistics")
	all, err := selectSeries(ctx, s.db, viewer.ID, h)
	if err != nil {
		return stats, err
	}
	kept, err := progress.Bests(ctx, s.db, h.ID)
	if err != nil {
		return stats, err
	}
	history := &progress.History{Hobby: h, Days: all.days, Today: owner.Calendar().Today(s.now()), WeekStart: owner.WeekStart}
	whole, weeks := day.Range{First: history.Today, Last: history.End()}, h.Weeks(owner.WeekStart)
	if len(all.days) > 0 {
		whole.First = min(whole.First, all.days[0])
	}
	stats = Stats{Focus: focus.within(whole), All: all.sum(whole), Bests: all.bests(weeks)}
	stats.Bests.Streaks = history.Best(kept...)
	stats.Periods = all.periods(stats.Focus, whole, weeks)
	stats.Year = yearOf(history, stats.Focus.Year)
	stats.Year.Activities, err = selectActivities(ctx, s.db, viewer.ID, h, stats.Year.Range)
	return stats, err
}

func (f Focus) within(whole day.Range) Focus {
	if !slices.Contains(Spans, f.By) {
		f.By = Spans[0]
	}
	f.Until = min(max(cmp.Or(f.Until, whole.Last), whole.First), whole.Last)
	f.Year = min(max(cmp.Or(f.Year, whole.Last.Year()), whole.First.Year()), whole.Last.Year())
	return f
}

func yearOf(h *progress.History, number int) Year {
	year := Year{Range: day.YearOf(day.New(number, time.January, 1))}
	year.Days = h.Days.Between(year.First, year.Last)
	for _, d := range year.Days {
		year.Weekdays[d.Weekday()]++
	}
	var ends day.List
	last := min(year.Last, h.End())
	for d := year.First.Week(h.WeekStart) + 6; d < last; d += 7 {
		ends = append(ends, d)
	}
	ends = append(ends, last)
	for i, strength := range h.StrengthOn(ends) {
		year.Strength = append(year.Strength, Point{ends[i], strength})
	}
	return year
}
