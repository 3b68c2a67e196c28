// Package ngram prepares text for substring search in any script.
//
// Korean words are often one or two syllables and carry suffixes, so neither trigram nor word
// indexes find them. Single characters and pairs do; a match on them is then rechecked on the text.
package ngram

import (
	"slices"
	"strings"
)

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

// longestRun is the length of the longest gram of a name. Names are short, so they can afford the third character.
const longestRun = 3

// NameIndex is Index for people's names: every run of one to three characters within a word.
func NameIndex(folded string) []string { return nameGrams(folded, true) }

// NameQuery is Query for people's names. It uses the longest runs, as the list of a short one holds half the site.
func NameQuery(folded string) []string { return nameGrams(folded, false) }

func nameGrams(folded string, shorterToo bool) []string {
	all := []string{}
	for word := range strings.FieldsSeq(folded) {
		runes := []rune(word)
		for n := min(len(runes), longestRun); n > 0; n-- {
			for i := range len(runes) - n + 1 {
				all = append(all, string(runes[i:i+n]))
			}
			if !shorterToo {
				break
			}
		}
	}
	return all
}

var literally = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Patterns returns a LIKE pattern for each word of a folded query, for the recheck.
func Patterns(folded string) []string {
	words := strings.Fields(folded)
	for i, word := range words {
		words[i] = "%" + literally.Replace(word) + "%"
	}
	return words
}
