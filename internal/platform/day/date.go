// Package day says which day it is for a person, and does arithmetic on calendar dates.
package day

import (
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

const secondsPerDay = 24 * 60 * 60

// Date is a calendar date with no zone, counted in days from 1 January 1970.
// Tomorrow is d+1 however many hours today has.
type Date int32

// Of returns the date that t's own wall clock shows.
func Of(t time.Time) Date {
	return New(t.Date())
}

// New returns a date. Values out of range carry over, as in time.Date.
func New(year int, month time.Month, dayOfMonth int) Date {
	return Date(time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Parse reads YYYY-MM-DD.
func Parse(s string) (Date, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0, fmt.Errorf("parse date: %w", err)
	}
	return Of(t), nil
}

// Time returns the date's midnight in UTC, for formatting.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String returns YYYY-MM-DD.
func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// Year returns the year.
func (d Date) Year() int { return d.Time().Year() }

// YearAgo returns the same day a year earlier. For 29 February that is the 28th.
func (d Date) YearAgo() Date { return min(d.Month(-12)+d-d.Month(0), d.Month(-11)-1) }

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return (time.Weekday(d%7) + time.Thursday + 7) % 7 }

// Week returns the first day of d's week, for weeks that begin on first.
func (d Date) Week(first time.Weekday) Date { return d - Date((d.Weekday()-first+7)%7) }

// Month returns the first day of the month that lies offset months from d's.
func (d Date) Month(offset int) Date {
	year, month, _ := d.Time().Date()
	return New(year, month+time.Month(offset), 1)
}

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = Parse(string(text))
	return err
}

// DateValue implements pgtype.DateValuer.
func (d Date) DateValue() (pgtype.Date, error) { return pgtype.Date{Time: d.Time(), Valid: true}, nil }

// ScanDate implements pgtype.DateScanner.
func (d *Date) ScanDate(v pgtype.Date) error {
	if !v.Valid || v.InfinityModifier != pgtype.Finite {
		return errors.New("scan date: not a calendar day")
	}
	*d = Of(v.Time)
	return nil
}

// Range is the days from First to Last, both included.
type Range struct {
	First Date `json:"first"`
	Last  Date `json:"last"`
}

// Has reports whether d lies in the range.
func (r Range) Has(d Date) bool { return r.First <= d && d <= r.Last }

// Len returns how many days the range has.
func (r Range) Len() int { return int(r.Last-r.First) + 1 }
