package share

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/width"
)

// SVG does not wrap text, and a picture is drawn with whichever fonts the device has.
// So lines are broken here, by widths that a broad sans-serif face stays within.

// ems returns how wide a text is at most, in multiples of its size.
func ems(text string) (total float64) {
	for all := graphemes.FromString(text); all.Next(); {
		total += emsOfCharacter(all.Value())
	}
	return total
}

func emsOfCharacter(character string) float64 {
	switch r, _ := utf8.DecodeRuneInString(character); {
	case unicode.Is(unicode.Cf, r):
		return 0
	case strings.ContainsRune(" ijlIft.,:;!'’·|", r):
		return 0.38
	case strings.ContainsRune("mwMW@%—", r):
		return 1.05
	case unicode.IsSymbol(r) || strings.ContainsRune(character, '\u20e3'): // as emoji are
		return 1.3
	case width.LookupRune(r).Kind() == width.EastAsianWide || r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.P):
		return 1
	case unicode.IsUpper(r):
		return 0.78
	default:
		return 0.64
	}
}

// wrap breaks a text into at most so many lines of a width in ems, between words where it can. What is left over becomes an ellipsis.
func wrap(text string, room float64, most int) (lines []string) {
	rest := strings.Join(strings.FieldsFunc(text, isGap), " ")
	for rest != "" && len(lines) < most {
		end := fitting(rest, room)
		if end < len(rest) && len(lines) == most-1 {
			return append(lines, strings.TrimSpace(rest[:fitting(rest, room-1)])+"…")
		}
		if space := strings.LastIndex(rest[:min(end+1, len(rest))], " "); end < len(rest) && space > 0 {
			end = space
		}
		lines, rest = append(lines, rest[:end]), strings.TrimSpace(rest[end:])
	}
	return lines
}

// isGap also takes what XML cannot hold.
func isGap(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
}

// fitting returns the length of the start of a text that fits a width, which is at least one character.
func fitting(text string, room float64) int {
	for all := graphemes.FromString(text); all.Next(); {
		if room -= emsOfCharacter(all.Value()); room < 0 && all.Start() > 0 {
			return all.Start()
		}
	}
	return len(text)
}

// sizeFor returns the largest size, within bounds, at which a text fits a width in pixels.
func sizeFor(text string, room, smallest, largest int) int {
	return min(max(int(float64(room)/max(ems(text), 1)), smallest), largest)
}
