package day

import "time"

// Span is a division of the calendar.
type Span string

// The spans.
const (
	Day   Span = "day"
	Week  Span = "week"
	Month Span = "month"
	Year  Span = "year"
)

// Of returns the day, week, month or year that holds d. Only a week depends on weeks.
func (s Span) Of(d Date, weeks Weeks) Range {
	switch s {
	case Week:
		return weeks.Of(d)
	case Month:
		return MonthOf(d)
	case Year:
		return YearOf(d)
	}
	return Range{First: d, Last: d}
}

// MonthOf returns the month that holds d.
func MonthOf(d Date) Range { return Range{First: d.Month(0), Last: d.Month(1) - 1} }

// YearOf returns the year that holds d.
func YearOf(d Date) Range {
	return Range{First: New(d.Year(), time.January, 1), Last: New(d.Year(), time.December, 31)}
}
