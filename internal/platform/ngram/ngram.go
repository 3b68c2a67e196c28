// Package ngram prepares text for substring search in any script.
//
// Korean words are often one or two syllables and carry suffixes, so neither trigram nor word
// indexes find them. Single characters and pairs do; a match on them is then rechecked on the text.
package ngram

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns s without differences of case, width, accents, composition or spacing.
func Fold(s string) string {
	folded := cases.Fold().String(norm.NFKD.String(s))
	return strings.Join(strings.Fields(norm.NFKC.String(strings.Map(dropAccent, folded))), " ")
}

// dropAccent removes Latin, Greek and Cyrillic diacritics, and emoji presentation selectors.
// Other combining marks, such as Japanese voicing, make a different letter.
func dropAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036F' || unicode.Is(unicode.Variation_Selector, r) {
		return -1
	}
	return r
}

// Index returns the grams under which folded text is stored.
func Index(folded string) []int32 { return grams(folded, true) }

// Query returns grams that any text containing every word of the folded query must have.
func Query(folded string) []int32 { return grams(folded, false) }

func grams(folded string, everySingle bool) []int32 {
	all := []int32{}
	for word := range strings.FieldsSeq(folded) {
		runes := []rune(word)
		if everySingle || len(runes) == 1 {
			all = append(all, runes...)
		}
		for i := 1; i < len(runes); i++ {
			all = append(all, pair(runes[i-1], runes[i]))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// pair packs two characters into a negative number. Collisions only cost a recheck.
func pair(a, b rune) int32 { return (a<<16 ^ b) | -1<<31 }
