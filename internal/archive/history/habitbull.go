package history

import (
	"cmp"
	"slices"

	"pastime/internal/platform/day"
)

// habitBull reads a row for each day of a habit. A positive value is done, and is an amount unless all the habit's are 1.
func (r *reading) habitBull(t *table) error {
	if err := r.admit(t, "habitname", "habitdescription", "calendardate", "value", "commenttext"); err != nil {
		return err
	}
	seen := decimalsOf(t, slices.Index(t.keys, "value"))
	return r.eachDay(t, "calendardate", func(row row, date day.Date) error {
		d, err := r.hobbyNamed(row.place, row.get("habitname"))
		if err != nil {
			return err
		}
		r.describe(row.place, d, row.get("habitdescription"))
		e := entry{Day: Day{Date: date, Note: row.get("commenttext")}, at: row.place}
		switch n, ok, err := r.number(row.place, cmp.Or(row.get("value"), "0"), seen); {
		case err != nil:
			return err
		case !ok:
			return row.badValue("value", "Value")
		case n <= 0:
			r.notDone(row.place, d, e.Note)
		default:
			r.tally(d, &e, n, "")
			r.done(d, e)
		}
		return nil
	})
}
