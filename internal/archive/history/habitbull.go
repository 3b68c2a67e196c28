package history

import "pastime/internal/platform/day"

// habitBull reads a row for each day of a habit. A positive value is done, and one other than 1 is an amount.
func (r *reading) habitBull(t *table) error {
	if err := r.admit(t, "habitname", "habitdescription", "calendardate", "value", "commenttext"); err != nil {
		return err
	}
	return r.eachDay(t, "calendardate", func(row row, date day.Date) error {
		d, err := r.hobbyNamed(row.place, row.get("habitname"))
		if err != nil {
			return err
		}
		r.describe(row.place, d, row.get("habitdescription"))

		value, note := row.get("value"), row.get("commenttext")
		switch n, ok := parseNumber(value); {
		case value == "", ok && n <= 0:
			r.notDone(row.place, d, note)
			return nil
		case ok && n == 1:
		case ok:
			note = joinDistinct("\n", formatNumber(n), note)
		case isGrouped(value): // done whichever way it is read, so it stays as written
			note = joinDistinct("\n", value, note)
		default:
			return row.badValue("value", "Value")
		}
		r.done(row.place, d, Day{Date: date, Note: note})
		return nil
	})
}
