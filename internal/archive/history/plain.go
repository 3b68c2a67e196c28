package history

import (
	"cmp"
	"slices"
	"strings"

	"pastime/internal/platform/day"
	"pastime/internal/record"
)

// plain reads a row for each day of a hobby, as people keep it by hand and as our records.csv has it.
// That file's audience column is left out like any unknown one: what comes from a table is private.
func (r *reading) plain(t *table) error {
	if err := r.admit(t, "date", "hobby", "note", "minutes", "activity", "sticker"); err != nil {
		return err
	}
	return r.eachDay(t, "date", func(row row, date day.Date) error {
		get := func(column string) string { return strings.TrimSpace(unguardCell(row.get(column))) }
		name, minutes, sticker := get("hobby"), get("minutes"), get("sticker")
		done := Day{Date: date, Note: get("note"), Activity: oneLine(get("activity"))}
		if cmp.Or(name, minutes, done.Note, done.Activity) == "" {
			r.leaveOut(row.place, "history.left_bare_date", Args{})
			return nil
		}
		d, err := r.hobbyNamed(row.place, name)
		if err != nil {
			return err
		}
		if minutes != "" {
			var ok bool
			if done.Minutes, ok = parseMinutes(minutes); !ok {
				done.Note = joinDistinct("\n", done.Note, r.minutesAsNote(row.place, d, minutes))
			}
		}
		if face := record.Sticker(strings.ToLower(sticker)); slices.Contains(record.Stickers, face) {
			done.Sticker = face
		} else if sticker != "" {
			r.leaveOut(row.place, "history.left_sticker", Args{Name: d.Name, Value: sticker})
		}
		r.done(row.place, d, done)
		return nil
	})
}
