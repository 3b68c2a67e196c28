package hobby

import (
	"encoding/json"
	"slices"
	"time"

	"pastime/internal/platform/fault"
)

// Weekdays is a set of them, with Sunday in the lowest bit.
type Weekdays int16

const allWeekdays Weekdays = 1<<7 - 1

// WeekdayNames is what forms and archives call them, by time.Weekday.
var WeekdayNames = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// ParseWeekdays reads one or more names.
func ParseWeekdays(names []string) (set Weekdays, err error) {
	for _, name := range names {
		if weekday := slices.Index(WeekdayNames, name); weekday >= 0 {
			set |= 1 << weekday
		} else if name != "" {
			return 0, fault.Field("weekdays", "error.not_a_choice")
		}
	}
	if set == 0 {
		return 0, fault.Field("weekdays", "rhythm.no_weekday")
	}
	return set, nil
}

// Has reports whether a weekday is in the set.
func (w Weekdays) Has(d time.Weekday) bool { return w&(1<<d) != 0 }

// From lists the set in the order of a week that begins on first.
func (w Weekdays) From(first time.Weekday) (days []time.Weekday) {
	for i := range time.Weekday(7) {
		if d := (first + i) % 7; w.Has(d) {
			days = append(days, d)
		}
	}
	return days
}

// Names lists the set as ParseWeekdays reads it.
func (w Weekdays) Names() (names []string) {
	for _, d := range w.From(time.Monday) {
		names = append(names, WeekdayNames[d])
	}
	return names
}

// MarshalJSON writes the names.
func (w Weekdays) MarshalJSON() ([]byte, error) { return json.Marshal(w.Names()) }

// UnmarshalJSON reads the names.
func (w *Weekdays) UnmarshalJSON(data []byte) (err error) {
	var names []string
	if err = json.Unmarshal(data, &names); err == nil && len(names) > 0 {
		*w, err = ParseWeekdays(names)
	}
	return err
}
