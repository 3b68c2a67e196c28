package history

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// diaryDay is all of Daylio's entries for one date.
type diaryDay struct {
	at      place
	date    day.Date
	notes   []string // newest first, as Daylio writes them
	hobbies []*draft
}

// daylio reads a diary. Each activity is a hobby, and gets all the notes of the days on which it appears.
func (r *reading) daylio(t *table) error {
	// The columns date and weekday only repeat full_date.
	if err := r.admit(t, "fulldate", "date", "weekday", "activities", "scales", "notetitle", "note"); err != nil {
		return err
	}
	days, err := r.diaryDays(t)
	if err != nil {
		return err
	}
	for _, today := range days {
		slices.Reverse(today.notes)
		note := joinDistinct("\n\n", today.notes...)
		if len(today.hobbies) == 0 {
			r.leaveOut(today.at, "history.left_no_activity", Args{})
		}
		if err := r.copyNote(today.at, note, len(today.hobbies)); err != nil {
			return err
		}
		for _, d := range today.hobbies {
			r.done(d, entry{Day: Day{Date: today.date, Note: note}, at: today.at})
		}
	}
	return nil
}

func (r *reading) diaryDays(t *table) (days []*diaryDay, err error) {
	type hobbyDay struct {
		hobby *draft
		date  day.Date
	}
	byDate, seen := map[day.Date]*diaryDay{}, map[hobbyDay]bool{}
	err = r.eachDay(t, "fulldate", func(row row, date day.Date) error {
		today := byDate[date]
		if today == nil {
			today = &diaryDay{at: row.place, date: date}
			days, byDate[date] = append(days, today), today
		}
		today.notes = append(today.notes,
			joinDistinct("\n", withoutMarkup(row.get("notetitle")), withoutMarkup(row.get("note")), row.get("scales")))
		for name := range strings.SplitSeq(row.get("activities"), "|") {
			if name = strings.TrimSpace(name); name == "" {
				continue
			}
			d, err := r.hobbyNamed(row.place, name)
			if err != nil {
				return err
			}
			if seen[hobbyDay{d, date}] {
				continue
			}
			if seen[hobbyDay{d, date}] = true; len(seen) > MaxRows {
				return row.tooLarge("history.too_many_rows", MaxRows)
			}
			today.hobbies = append(today.hobbies, d)
		}
		return nil
	})
	return days, err
}

// markup is only what Daylio's editor writes, so that "<3" and "<name>" stay.
var markup = regexp.MustCompile(`(?i)</?(br|p|div|ul|ol|li|b|i|u|s|em|strong|strike) ?/?>|&#?\w+;`)

func withoutMarkup(note string) string {
	plain := markup.ReplaceAllStringFunc(note, func(tag string) string {
		if tag[0] == '&' {
			return html.UnescapeString(tag)
		}
		switch strings.ToLower(strings.TrimRight(tag[1:], " />")) {
		case "br", "/p", "/div", "/ul", "/ol":
			return "\n"
		case "li":
			return "\n- "
		}
		return ""
	})
	return strings.TrimSpace(unixLines(text.Mend(plain)))
}
