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

// settleOrder returns the index of the order in which every date of a column can be read.
// If several orders can, and they disagree on any date, it asks.
func settleOrder(t *table, column string, answer DateOrder) (int, error) {
	possible := []int{0, 1, 2}
	if answer != "" {
		possible = []int{slices.Index(DateOrders[:], answer)}
	}
	// The first date on which each pair of orders disagrees. A later row may still rule one of them out.
	var doubts [len(DateOrders)][len(DateOrders)]*Message
	err := t.each(func(row row) error {
		written := row.get(column)
		dates := t.date(written)
		possible = slices.DeleteFunc(possible, func(order int) bool { return dates[order] == noDate })
		switch {
		case written == "":
			return row.fault("history.no_date", Args{})
		case dates == certain(noDate):
			return row.fault("history.bad_date", Args{Value: written})
		case len(possible) == 0 && answer != "":
			return row.fault("history.wrong_order", Args{Value: written})
		case len(possible) == 0:
			return row.fault("history.mixed_order", Args{Value: written})
		}
		for _, a := range possible {
			for _, b := range possible {
				if doubts[a][b] == nil && dates[a] != dates[b] {
					doubts[a][b] = new(row.message("history.ask_order", Args{Value: written}))
				}
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	for _, other := range possible[1:] {
		if doubt := doubts[possible[0]][other]; doubt != nil {
			return 0, askOrder(*doubt, possible)
		}
	}
	return possible[0], nil
}

func askOrder(doubt Message, possible []int) error {
	question, dates := Question{Message: doubt, Topic: AboutDateOrder}, parseDate(doubt.Value)
	for _, order := range possible {
		name := string(DateOrders[order])
		question.Choices = append(question.Choices,
			Choice{Value: name, Label: "history.order_" + name, Example: dates[order].String()})
	}
	return unanswered{&question}
}
