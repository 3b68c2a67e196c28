package messages

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// Amount returns an amount with its unit, which may be empty.
func (c *Catalogue) Amount(a amount.Amount, unit string) string {
	if unit == "" {
		return a.Grouped()
	}
	if one := "unit_one." + unit; a == amount.One && c.Has(one) {
		unit = c.T(one)
	}
	if len(unit) > len("km") && unit[0] < utf8.RuneSelf { // A word in Latin letters stands apart in every language.
		return a.Grouped() + " " + text.Isolated(unit)
	}
	return c.With("amount.of_unit", Args{Value: a.Grouped(), Name: unit})
}

// Effort returns an amount and a length of time, leaving out whichever is 0.
func (c *Catalogue) Effort(a amount.Amount, unit string, minutes int) string {
	switch {
	case a == 0 && minutes == 0:
		return ""
	case a == 0:
		return c.Minutes(minutes)
	case minutes == 0:
		return c.Amount(a, unit)
	}
	return c.Amount(a, unit) + " · " + c.Minutes(minutes)
}

// Count returns a number of days, weeks or months.
func (c *Catalogue) Count(span day.Span, n int) string { return c.N("count."+string(span), n) }

// ShortWeekday returns the name of a day of the week in few letters.
func (c *Catalogue) ShortWeekday(d time.Weekday) string {
	return c.T("weekday_short." + strconv.Itoa(int(d)))
}

// Rhythm says how often a hobby is done, for someone whose weeks begin on first.
func (c *Catalogue) Rhythm(r hobby.Rhythm, first time.Weekday) string {
	switch {
	case r == hobby.EveryDay:
		return c.T("hobby.daily")
	case r.PerWeek > 0:
		return c.N("hobby.times_a_week", r.PerWeek)
	case r.PerMonth > 0:
		return c.N("hobby.times_a_month", r.PerMonth)
	}
	var names []string
	for _, d := range r.Weekdays.From(first) {
		names = append(names, c.ShortWeekday(d))
	}
	return strings.Join(names, ", ")
}

// Period names a day, a week, a month or a year by its first day.
func (c *Catalogue) Period(span day.Span, first, today day.Date) string {
	switch span {
	case day.Week:
		return c.Named("chart.week_of", c.ShortDate(first, today))
	case day.Month:
		return c.Month(first)
	case day.Year:
		return c.With("date.year", Args{Year: first.Year()})
	}
	return c.ShortDate(first, today)
}
