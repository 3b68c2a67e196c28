package history

import "slices"

// DateOrder says how to read a date such as 03/04/2026.
type DateOrder string

// The orders. YearFirst is in question only where the year has two digits.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

// DateOrders lists them in the order in which they are offered.
var DateOrders = [...]DateOrder{DayFirst, MonthFirst, YearFirst}

// writtenDates walks the dates of a table, as they are written and as they read.
type writtenDates func(visit func(at place, written string, dates readings) error) error

// settleOrder returns the index of the order in which every date can be read.
// If several orders can, and they disagree on any date, it asks.
func (r *reading) settleOrder(walk writtenDates) (int, error) {
	possible, answer := []int{0, 1, 2}, r.answers.DateOrder
	if answer != "" {
		possible = []int{slices.Index(DateOrders[:], answer)}
		r.offer(Question{
			Message: Message{ID: "history.which_order"}, Topic: AboutDateOrder, Answer: string(answer), Choices: choicesOf("history.order_", DateOrders[:]),
		})
	}
	// The first date on which each pair of orders disagrees. A later row may still rule one of them out.
	var doubts [len(DateOrders)][len(DateOrders)]*doubtfulDate
	var leaps yearLeaps
	err := walk(func(at place, written string, dates readings) error {
		leaps.see(dates)
		possible = slices.DeleteFunc(possible, func(order int) bool { return dates[order] == noDate })
		switch {
		case written == "":
			return at.fault("history.no_date", Args{})
		case dates == certain(noDate):
			return at.fault("history.bad_date", Args{Value: written})
		case len(possible) == 0 && answer != "":
			return at.fault("history.wrong_order", Args{Value: written})
		case len(possible) == 0:
			return at.fault("history.mixed_order", Args{Value: written})
		}
		for _, a := range possible {
			for _, b := range possible {
				if doubts[a][b] == nil && dates[a] != dates[b] {
					doubts[a][b] = &doubtfulDate{at.message("history.ask_order", Args{Value: written}), dates}
				}
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	if likely := slices.DeleteFunc(slices.Clone(possible), leaps.rulesOut); len(likely) > 0 {
		possible = likely
	}
	for _, other := range possible[1:] {
		if doubt := doubts[possible[0]][other]; doubt != nil {
			return 0, r.ask(doubt.question(possible))
		}
	}
	return possible[0], nil
}

// yearLeaps knows the order that takes a run of days, from 01/03/25 on, for the same day in a run of years.
type yearLeaps struct {
	previous readings
	steps    int
	leaps    [len(DateOrders)]int
}

func (y *yearLeaps) see(dates readings) {
	if dates == y.previous {
		return
	}
	for order, date := range dates {
		if before := y.previous[order]; date != noDate && date.Year() != before.Year() && date == inYear(before, date.Year()) {
			y.leaps[order]++
		}
	}
	y.previous, y.steps = dates, y.steps+1
}

func (y *yearLeaps) rulesOut(order int) bool { return y.leaps[order] >= max(enoughDays-1, y.steps/2) }

type doubtfulDate struct {
	Message
	dates readings
}

func (d doubtfulDate) question(possible []int) Question {
	q := Question{Message: d.Message, Topic: AboutDateOrder}
	for _, order := range possible {
		name := string(DateOrders[order])
		q.Choices = append(q.Choices, Choice{Value: name, Label: "history.order_" + name, Example: d.dates[order].String()})
	}
	return q
}
