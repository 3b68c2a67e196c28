package history

import (
	"strconv"
	"strings"
)

// Decimal is the mark that a file writes before a fraction.
type Decimal string

// The decimal marks.
const (
	Point Decimal = "point"
	Comma Decimal = "comma"
)

// Decimals lists them in the order in which they are offered.
var Decimals = []Decimal{Point, Comma}

// decimalShown returns the mark that a number is seen to use, or "" if it has none or could have either.
func decimalShown(number string) Decimal {
	points, commas := strings.Count(number, "."), strings.Count(number, ",")
	_, sure := parseNumber(number)
	switch {
	case points+commas == 0, !sure && (points+commas == 1 || !isGrouped(number)):
		return ""
	case points > 1, commas == 1 && strings.IndexByte(number, ',') > strings.IndexByte(number, '.'):
		return Comma
	}
	return Point
}

// read returns a number that is written with this mark.
func (d Decimal) read(number string) (float64, bool) {
	thousands, fraction := ",", "."
	if d == Comma {
		thousands, fraction = ".", ","
	}
	n, err := strconv.ParseFloat(strings.NewReplacer(thousands, "", " ", "", fraction, ".").Replace(number), 64)
	return n, err == nil
}

// decimals is what the numbers of a table show of its decimal mark.
type decimals struct{ point, comma bool }

func (d *decimals) see(number string) {
	if strings.ContainsAny(number, ".,") {
		shown := decimalShown(plainDigits(number))
		d.point, d.comma = d.point || shown == Point, d.comma || shown == Comma
	}
}

// decimalsOf looks at some columns of a table that has been admitted.
func decimalsOf(t *table, columns ...int) (d decimals) {
	d.point = t.sheet != nil
	_ = t.each(func(row row) error { // Admitting it has reported any fault.
		for _, i := range columns {
			d.see(row.cell(i))
		}
		return nil
	})
	return d
}

// number reads a cell. For one such as 1,200 it goes by the table's other numbers, and asks if they do not tell.
func (r *reading) number(at place, written string, seen decimals) (n float64, ok bool, err error) {
	if n, ok = parseNumber(written); ok || !isGrouped(written) {
		return n, ok, nil
	}
	written = plainDigits(written)
	mark := decimalShown(written)
	switch {
	case mark != "":
	case r.answers.Decimal != "" || seen.point == seen.comma:
		q := Question{Message: at.message("history.ask_decimal", Args{Value: written}), Topic: AboutDecimal, Choices: choicesOf("history.decimal_", Decimals)}
		for i, d := range Decimals {
			example, _ := d.read(written)
			q.Choices[i].Example = formatNumber(example)
		}
		mark, q.Answer = r.answers.Decimal, string(r.answers.Decimal)
		err = r.ask(q)
	case seen.comma:
		mark = Comma
	}
	n, ok = mark.read(written)
	return n, ok, err
}
