package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/views/messages"
)

// Number writes a number in decimal.
func Number[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// Hue returns the class that colours an element and all within it.
func Hue(colour hobby.Colour) string { return "hue-" + string(colour) }

// Either returns a if first is true, and otherwise b.
func Either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// BlankZero shows a number whose zero means "not said".
func BlankZero[N int | int64](n N) string {
	if n == 0 {
		return ""
	}
	return Number(n)
}

// When returns s if a condition holds, and otherwise nothing.
func When(is bool, path string) string {
	if is {
		return path
	}
	return ""
}

// ByArchived sorts hobbies into the active and the archived.
func ByArchived(hobbies []hobby.Hobby) (active, archived []hobby.Hobby) {
	for _, h := range hobbies {
		if h.Archived {
			archived = append(archived, h)
		} else {
			active = append(active, h)
		}
	}
	return active, archived
}

// ReminderTime writes a reminder's time, or that it is off.
func ReminderTime(p *Page, at *day.Time) string {
	if at == nil {
		return p.T("reminder.off")
	}
	return at.String()
}

// Dotted joins the parts of a line that are not empty.
func Dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// ClockHour writes an hour as a clock shows it.
func ClockHour(hour int) string { return time.Date(0, 1, 1, hour, 0, 0, 0, time.UTC).Format("15:04") }

// Streaks writes the lengths of a hobby's best streaks.
func Streaks(p *Page, best progress.Best) string {
	lengths := make([]string, len(best))
	for i, run := range best {
		lengths[i] = p.Count(run.Span, run.Length)
	}
	return strings.Join(lengths, ", ")
}

// DayNumber says which of its hobby's days a record is, if it has a number for the viewer.
func DayNumber(l Locale, c *card.Content) string {
	return When(c.Number > 0, l.N("record.number", c.Number))
}

// RecordTitle names a record by its hobby and its number.
func RecordTitle(l Locale, c *card.Content) string {
	return Either(c.Number > 0, l.With("record.title", messages.Args{Name: c.Hobby, N: c.Number}), c.Hobby)
}
