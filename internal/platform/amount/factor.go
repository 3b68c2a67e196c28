package amount

import (
	"slices"

	"pastime/internal/platform/fault"
)

// Factor is how many of a new unit make one of an old, in millionths.
type Factor int64

const (
	factorPlaces = 6
	factorOne    = 1_000_000
	maxFactor    = 5000 // Times Max, it still fits an int64.
)

// ParseFactor reads a field as Parse does.
func ParseFactor(field, typed string) (Factor, error) {
	n, err := parse(field, typed, "", factorPlaces)
	switch {
	case err != nil:
		return 0, err
	case n == 0:
		return 0, fault.Field(field, "amount.no_factor")
	case n > maxFactor*factorOne:
		return 0, fault.Limit(field, "error.too_big", maxFactor)
	}
	return Factor(n), nil
}

// String writes the factor as ParseFactor reads it.
func (f Factor) String() string { return decimal(int64(f), factorPlaces) }

// Of converts an amount, to the nearest thousandth.
func (f Factor) Of(a Amount) Amount { return (a*Amount(f) + factorOne/2) / factorOne }

var lengths = []struct {
	millimetres int64
	names       []string
}{
	{1000, []string{"m", "metre", "meter", "미터"}},
	{1_000_000, []string{"km", "kilometre", "kilometer", "킬로미터"}},
	{1_609_344, []string{"mi", "mile", "마일"}},
}

// Between returns the factor between two well-known units of length, and otherwise 0.
func Between(from, to string) Factor {
	a, b := millimetresIn(from), millimetresIn(to)
	if a == 0 || b == 0 {
		return 0
	}
	return Factor((a*factorOne + b/2) / b)
}

func millimetresIn(unit string) int64 {
	for _, length := range lengths {
		if slices.ContainsFunc(length.names, func(name string) bool { return SameUnit(name, unit) }) {
			return length.millimetres
		}
	}
	return 0
}
