package amount

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

var (
	numberAndUnit = regexp.MustCompile(`^([-−]?)([\d.,][\d., ]*)(.*)$`)
	twoWays       = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)

	// Each has the whole part, and then the fraction.
	notations = []*regexp.Regexp{
		regexp.MustCompile(`^(\d*)(?:[.,](\d*))?$`),                   // 5.2 or 5,2
		regexp.MustCompile(`^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$`), // 1,200.5
		regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$`), // 1.200,5
		regexp.MustCompile(`^([1-9]\d{0,2}(?: \d{3})+)(?:[.,](\d*))?$`),
	}
	plainSpaces   = strings.NewReplacer("\u00a0", " ", "\u2009", " ", "\u202f", " ")
	withoutGroups = strings.NewReplacer(",", "", ".", "", " ", "")
)

// Parse reads a field as people type it: with a point or a comma, in full-width digits, or followed by the unit.
// A blank field is 0.
func Parse(field, typed, unit string) (Amount, error) {
	n, err := parse(field, typed, unit, Places)
	if err != nil {
		return 0, err
	}
	return Amount(n), Check(field, new(Amount(n)))
}

// parse returns the number with its point moved right by so many places.
func parse(field, typed, unit string, places int) (int64, error) {
	if typed = strings.TrimSpace(plainSpaces.Replace(width.Fold.String(typed))); typed == "" {
		return 0, nil
	}
	parts := numberAndUnit.FindStringSubmatch(typed)
	if parts == nil || !strings.ContainsAny(parts[2], "0123456789") {
		return 0, fault.Field(field, "amount.not_a_number")
	}
	switch number, after := strings.TrimSpace(parts[2]), parts[3]; {
	case parts[1] != "":
		return 0, fault.Limit(field, "error.too_small", 0)
	case after != "" && !SameUnit(after, unit) && (unit == "" || strings.ContainsFunc(after, unicode.IsNumber)):
		return 0, fault.Field(field, "amount.not_a_number")
	case after != "" && !SameUnit(after, unit):
		return 0, &fault.Error{Kind: fault.Invalid, Field: field, Message: "amount.other_unit", Mentions: fault.Mentions{Name: unit}}
	case twoWays.MatchString(number):
		return 0, &fault.Error{Kind: fault.Invalid, Field: field, Message: "amount.two_ways", Mentions: fault.Mentions{
			Name: withoutGroups.Replace(number), Value: strings.TrimSuffix(strings.TrimRight(strings.Replace(number, ",", ".", 1), "0"), "."),
		}}
	default:
		return scaled(field, number, places)
	}
}

func scaled(field, number string, places int) (int64, error) {
	for _, notation := range notations {
		parts := notation.FindStringSubmatch(number)
		if parts == nil {
			continue
		}
		fraction := strings.TrimRight(parts[2], "0")
		if len(fraction) > places {
			return 0, fault.Limit(field, "amount.too_fine", places)
		}
		// One that is too long becomes the biggest, for the caller's limit to refuse.
		n, _ := strconv.ParseInt(withoutGroups.Replace(parts[1])+fraction+strings.Repeat("0", places-len(fraction)), 10, 64)
		return n, nil
	}
	return 0, fault.Field(field, "amount.not_a_number")
}

// SameUnit reports whether two names differ only by case, width or an English plural.
func SameUnit(a, b string) bool {
	a, b = text.Key(norm.NFKC.String(a)), text.Key(norm.NFKC.String(b))
	return a == b || min(len(a), len(b)) > 1 && (a+"s" == b || a == b+"s")
}
