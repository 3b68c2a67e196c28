package history

import (
	"slices"
	"strings"

	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// Answers settles what a file leaves open. A field is empty until it has been answered.
type Answers struct {
	DateOrder DateOrder
	Encoding  Encoding
	Sheet     string             // its name, or AllSheets
	Decimal   Decimal            // for a number such as 1,200
	Clock     Clock              // for a length such as 1:30
	FirstDate *day.Date          // of a sheet whose dates lack their year or month
	Hobby     string             // of a log that names none
	Inverse   Meaning            // of the marked days of HabitKit's habits to quit
	Marks     map[string]Meaning // by the cell
	Columns   map[string]Use     // by the title

	// Calendar turns Strava's times into days. Without one they are days in UTC.
	Calendar day.Calendar `json:"-"`
}

// Topic is what a question is about. It is also the name of the form's field, and of the flag, that answers it.
type Topic string

// The topics. An answer about a mark or a column names it first, as in "x=done".
const (
	AboutDateOrder Topic = "date_order"
	AboutEncoding  Topic = "encoding"
	AboutSheet     Topic = "sheet"
	AboutDecimal   Topic = "decimal"
	AboutClock     Topic = "clock"
	AboutFirstDate Topic = "first_date"
	AboutHobby     Topic = "hobby_name"
	AboutInverse   Topic = "inverse"
	AboutMark      Topic = "mark"
	AboutColumn    Topic = "column"
)

// Topics lists them.
var Topics = []Topic{
	AboutDateOrder, AboutEncoding, AboutSheet, AboutDecimal, AboutClock, AboutFirstDate, AboutHobby, AboutInverse, AboutMark, AboutColumn,
}

// Meaning is what a mark says about its day.
type Meaning string

// The meanings.
const (
	Done    Meaning = "done"
	Missed  Meaning = "missed"
	Skipped Meaning = "skipped" // The day becomes a pause.
)

// Meanings lists them in the order in which they are offered.
var Meanings = []Meaning{Done, Missed, Skipped}

var inverseMeanings = []Meaning{Done, Missed}

// Set takes an answer as a form or a flag has it. An empty one answers nothing.
func (a *Answers) Set(topic Topic, answer string) error {
	if strings.TrimSpace(answer) == "" {
		return nil
	}
	if !text.Storable(answer) || !a.set(topic, answer) {
		return place{}.fault("history.bad_answer", Args{Value: answer})
	}
	return nil
}

func (a *Answers) set(topic Topic, answer string) (ok bool) {
	switch topic {
	case AboutDateOrder:
		return choose(&a.DateOrder, answer, DateOrders[:])
	case AboutEncoding:
		return choose(&a.Encoding, answer, Encodings)
	case AboutDecimal:
		return choose(&a.Decimal, answer, Decimals)
	case AboutClock:
		return choose(&a.Clock, answer, Clocks)
	case AboutInverse:
		return choose(&a.Inverse, answer, inverseMeanings)
	case AboutMark:
		return chooseFor(&a.Marks, answer, Meanings)
	case AboutColumn:
		return chooseFor(&a.Columns, answer, Uses)
	case AboutFirstDate:
		date, err := day.Parse(answer)
		if err != nil {
			return false
		}
		a.FirstDate = &date
	case AboutSheet:
		a.Sheet = answer
	case AboutHobby:
		a.Hobby = answer
	}
	return true
}

func choose[T ~string](field *T, answer string, choices []T) bool {
	i := slices.Index(choices, T(strings.ToLower(answer)))
	if i >= 0 {
		*field = choices[i]
	}
	return i >= 0
}

// chooseFor reads "subject=choice". The subject may have equals signs of its own.
func chooseFor[T ~string](field *map[string]T, answer string, choices []T) bool {
	var choice T
	i := strings.LastIndexByte(answer, '=')
	if i < 0 || !choose(&choice, answer[i+1:], choices) {
		return false
	}
	if *field == nil {
		*field = map[string]T{}
	}
	(*field)[text.Key(answer[:i])] = choice
	return true
}

// about writes an answer as chooseFor reads it.
func about[T ~string](subject string, choice T) string { return subject + "=" + string(choice) }
