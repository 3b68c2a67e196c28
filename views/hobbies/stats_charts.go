package hobbies

import (
	"slices"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/internal/stats"
	"pastime/views/ui"
)

// measure is one of the figures that a Sum has.
type measure struct {
	name          string
	value         func(stats.Sum) int64
	figure, short func(stats.Sum) string
}

// measures leaves out those that the hobby has never had.
func (s Stats) measures(p *ui.Page) []measure {
	days := func(sum stats.Sum) string { return ui.Number(sum.Days) }
	all := []measure{{p.T("stats.days"), func(sum stats.Sum) int64 { return int64(sum.Days) }, days, days}}
	if s.All.Amount > 0 {
		all = append(all, measure{
			ui.Either(s.Hobby.Unit == "", p.T("record.amount"), p.Named("record.amount_in", s.Hobby.Unit)),
			func(sum stats.Sum) int64 { return int64(sum.Amount) },
			func(sum stats.Sum) string { return p.Amount(sum.Amount, s.Hobby.Unit) },
			func(sum stats.Sum) string { return shortAmount(sum.Amount) },
		})
	}
	if s.All.Minutes > 0 {
		all = append(all, s.timeMeasure(p))
	}
	return all
}

// timeMeasure counts in hours once minutes would not fit over a bar.
func (s Stats) timeMeasure(p *ui.Page) measure {
	const mostMinutes = 9999
	m := measure{
		p.T("record.minutes"), func(sum stats.Sum) int64 { return int64(sum.Minutes) },
		func(sum stats.Sum) string { return p.Minutes(sum.Minutes) }, func(sum stats.Sum) string { return ui.Number(sum.Minutes) },
	}
	if slices.ContainsFunc(s.Periods, func(sum stats.Sum) bool { return sum.Minutes > mostMinutes }) {
		m.name = p.T("stats.hours")
		m.short = func(sum stats.Sum) string { return shortAmount(amount.Amount(sum.Minutes) * amount.One / 60) }
	}
	return m
}

// shortAmount rounds an amount to fit over a bar. The chart's table has it whole.
func shortAmount(a amount.Amount) string {
	round := func(a, step amount.Amount) string { return ((a + step/2) / step * step).String() }
	switch {
	case a < amount.One:
		return a.String()
	case a < 100*amount.One:
		return round(a, amount.One/10)
	case a < 10_000*amount.One:
		return round(a, amount.One)
	case a < 1_000_000*amount.One:
		return round(a/1000, amount.One) + "k"
	}
	return round(a/1_000_000, amount.One/10) + "M"
}

func (s Stats) chartOf(p *ui.Page, m measure) ui.Chart {
	chart := ui.Chart{Caption: ui.Dotted(m.name, s.chartsTitle(p)), Column: p.T("span." + string(s.Focus.By)), Measure: m.name}
	for i, sum := range s.Periods {
		bar := ui.Bar{Value: m.value(sum), Name: p.Period(s.Focus.By, sum.First, p.Today), Figure: m.figure(sum), Over: m.short(sum)}
		switch {
		case s.Focus.By == day.Year:
			bar.Under = ui.Number(sum.First.Year())
		case s.Focus.By == day.Month:
			bar.Under = p.ShortMonth(sum.First.Time().Month())
		case i%3 == 1:
			bar.Under = p.ShortDate(sum.First, sum.First)
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart
}

func (s Stats) chartsTitle(p *ui.Page) string {
	first, last, by := s.Periods[0].First, s.Periods[len(s.Periods)-1].Last, s.Focus.By
	if by == day.Week {
		by = day.Day
	}
	return between(p, by, day.Range{First: first, Last: last})
}

// between names the first and the last day, month or year of a range.
func between(p *ui.Page, span day.Span, days day.Range) string {
	today := p.Today
	if days.First.Year() != days.Last.Year() { // Both ends then have their year.
		today = days.Last + 366
	}
	first, last := p.Period(span, days.First, today), p.Period(span, days.Last, today)
	return ui.Either(first == last, first, first+" – "+last)
}

// best is a personal best, in words.
type best struct {
	name, figure, when string
	days               day.Range
}

func (s Stats) bests(p *ui.Page) (all []best) {
	for _, run := range s.Bests.Streaks {
		days := day.Range{First: run.First, Last: min(run.Last, s.All.Last)}
		all = append(all, best{p.T("best.streak"), p.Count(run.Span, run.Length), between(p, day.Day, days), days})
	}
	add := func(id string, span day.Span, sum stats.Sum, figure string) {
		if sum.Days > 0 {
			all = append(all, best{p.T(id + string(span)), figure, p.Period(span, sum.First, p.Today), sum.Range})
		}
	}
	add("best.days_", day.Month, s.Bests.Month.Days, p.Count(day.Day, s.Bests.Month.Days.Days))
	for i, b := range []stats.Best{s.Bests.Day, s.Bests.Week, s.Bests.Month} {
		add("best.amount_", progress.Spans[i], b.Amount, p.Amount(b.Amount.Amount, s.Hobby.Unit))
	}
	for i, b := range []stats.Best{s.Bests.Day, s.Bests.Week, s.Bests.Month} {
		add("best.minutes_", progress.Spans[i], b.Minutes, p.Minutes(b.Minutes.Minutes))
	}
	return all
}
