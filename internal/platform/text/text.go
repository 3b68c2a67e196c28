// Package text checks what people type before it is stored.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pastime/internal/platform/fault"
)

// Block tidies text of several lines in place: it is trimmed and its line ends become "\n".
// A nil value is a field that was left out, and passes.
func Block(field string, value *string, most int) error {
	if value == nil {
		return nil
	}
	if !Storable(*value) {
		return fault.Field(field, "error.not_text")
	}
	*value = strings.TrimSpace(lineEnds.Replace(*value))
	if utf8.RuneCountInString(*value) > most {
		return fault.Limit(field, "error.too_long", most)
	}
	return nil
}

// Line is Block for a single line: each run of white space becomes one space.
func Line(field string, value *string, most int) error {
	if value != nil {
		*value = strings.Join(strings.Fields(*value), " ")
	}
	return Block(field, value, most)
}

// Required refuses a field that is present but empty.
func Required(field string, value *string) error {
	if value != nil && *value == "" {
		return fault.Field(field, "error.required")
	}
	return nil
}

// Storable reports whether PostgreSQL can hold s as text.
func Storable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsRune(s, 0)
}

// Mend replaces whatever makes s unstorable, so that refused input can be shown again.
func Mend(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// Printable turns control characters into spaces, so that s cannot steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Excerpt returns the first n characters of s, with an ellipsis if there were more.
func Excerpt(s string, n int) string {
	for i := range s {
		if n == 0 {
			return strings.TrimSpace(s[:i]) + "…"
		}
		n--
	}
	return s
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
