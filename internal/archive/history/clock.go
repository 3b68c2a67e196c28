package history

import "fmt"

// Clock says how to read a length of time such as 1:30.
type Clock string

// The readings, named by what stands before the colon.
const (
	HoursFirst   Clock = "hours"
	MinutesFirst Clock = "minutes"
	NoLength     Clock = "note" // It goes into the note as it is.
)

// Clocks lists them in the order in which they are offered.
var Clocks = []Clock{HoursFirst, MinutesFirst, NoLength}

// addClock adds a clockCell to a day's minutes, once the person has said how to read it.
func (r *reading) addClock(d *draft, v *value, e *entry) error {
	var first, second float64
	clock := NoLength
	if _, err := fmt.Sscanf(plainDigits(v.text)+";", "%f:%f;", &first, &second); err == nil { // With am or pm it is a time of day.
		clock = r.answers.Clock
		q := Question{Message: e.at.message("history.ask_clock", Args{Value: v.text}), Topic: AboutClock, Answer: string(clock), Choices: choicesOf("history.clock_", Clocks)}
		if err := r.ask(q); err != nil {
			return err
		}
	}
	switch clock {
	case HoursFirst:
		r.spend(d, e, (first*60+second)*60)
	case MinutesFirst:
		r.spend(d, e, first*60+second)
	default:
		e.Note = joinDistinct("\n", e.Note, r.minutesAsNote(e.at, d, v.text))
	}
	return nil
}
