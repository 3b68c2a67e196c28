// Package amount holds how much of something was done, such as 5.2 kilometres, as an exact decimal.
package amount

import (
	"fmt"
	"strconv"
	"strings"

	"pastime/internal/platform/fault"
)

// Amount counts thousandths, so sums are exact. 0 is none.
type Amount int64

// The size of an Amount.
const (
	Places        = 3
	One    Amount = 1000
	Max           = 1_000_000 * One // for a day, or for a week's aim
)

// String writes the amount with a point and no trailing zeros, as Parse reads it.
func (a Amount) String() string { return decimal(int64(a), Places) }

// Grouped is String with commas between the thousands, for reading.
func (a Amount) Grouped() string {
	written := a.String()
	whole, _, _ := strings.Cut(written, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		written = written[:i] + "," + written[i:]
	}
	return written
}

func decimal(n int64, places int) string {
	digits := fmt.Sprintf("%0*d", places+1, n)
	point := len(digits) - places
	return strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
}

// Check refuses an amount that is out of bounds. A nil one passes.
func Check(field string, a *Amount) error {
	switch {
	case a == nil:
	case *a < 0:
		return fault.Limit(field, "error.too_small", 0)
	case *a > Max:
		return fault.Limit(field, "error.too_big", int(Max/One))
	}
	return nil
}

// MarshalJSON writes a number.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalJSON reads a number without passing through a float.
func (a *Amount) UnmarshalJSON(number []byte) (err error) {
	if string(number) == "null" {
		return nil
	}
	whole, fraction, _ := strings.Cut(string(number), ".")
	fraction = strings.TrimRight(fraction, "0")
	n, err := strconv.ParseUint(whole+fraction+strings.Repeat("0", max(0, Places-len(fraction))), 10, 63)
	if err != nil || len(fraction) > Places {
		return fmt.Errorf("%s is not an amount from 0 with at most %d decimals", number, Places)
	}
	*a = Amount(n)
	return nil
}
