package history

import (
	"regexp"
	"strings"

	"pastime/internal/platform/day"
)

// dayForm is how much of a date a cell has.
type dayForm int

const (
	noDay     dayForm = iota
	dayNumber         // 14
	shortDate         // 14 March
	fullDate
)

var (
	dayNumberPattern = regexp.MustCompile(`(?i)^(?:day ?)?(\d{1,3}) ?(?:st|nd|rd|th|일차?|日|\.)?(?: ?\(?(\pL+)\)?)?$`)
	dottedDate       = regexp.MustCompile(`^\d{1,2}\.\d{1,2}$`)
	// A number is taken for a date in these years, even without a title that says so.
	usualDates = day.Range{First: day.New(2000, 1, 1), Last: day.New(2060, 1, 1)}
)

// dayIn reads a cell as a day. Some cells are one only if they are expected to be.
func dayIn(t *table, v *value, expected bool) (d gridDay) {
	d.written, d.dates = v.text, v.dates
	switch {
	case v.kind == blankCell, v.kind == markCell, strings.ContainsAny(v.text, ";\t"): // The last was split at the wrong separator.
		return d
	case v.kind == dateCell:
		d.form = fullDate
	case v.kind == shortDateCell:
		d.form = shortDate
	case v.kind == numberCell && v.n >= 10_000:
		if d.dates = t.date(v.text); d.dates[0] != noDate && (expected || usualDates.Has(d.dates[0])) {
			d.form = fullDate
		}
	case !expected:
	case t.sheet == nil && dottedDate.MatchString(v.number): // A workbook would have made 3.1 of 3.10.
		if d.dates = parseShortDate(v.number); d.dates != certain(noDate) {
			d.form = shortDate
		}
	default:
		if parts := dayNumberPattern.FindStringSubmatch(plainDigits(v.text)); parts != nil && (parts[2] == "" || fillers[strings.ToLower(parts[2])]) {
			if d.number = atoi(parts[1]); d.number > 0 {
				d.form = dayNumber
			}
		}
	}
	return d
}

// dateRun counts the days down a column, or along a row.
type dateRun struct {
	counts [fullDate + 1]int
	last   gridDay
}

// add counts a number only if it follows the one before, as amounts do not, and a date only if it is another.
func (run *dateRun) add(d gridDay) {
	if d.form > dayNumber && d.written != run.last.written || d.form == dayNumber && d.number == run.last.number+1 {
		run.counts[d.form]++
	}
	if d.form != noDay {
		run.last = d
	}
}

// score prefers whole dates to parts of them, even a few to many.
func (run *dateRun) score() (score int, form dayForm) {
	for f, weight := range [...]int{dayNumber: 1, shortDate: 3, fullDate: 4} {
		if run.counts[f]*weight > score {
			score, form = run.counts[f]*weight, dayForm(f)
		}
	}
	return score, form
}
