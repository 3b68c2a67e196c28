package coach

import (
	"slices"
	"strings"

	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
)

// history is the lines that a hobby has had: recorded, offered, declined, or kept as an activity. The newest are first.
type history []pastLine

type pastLine struct {
	Line     string
	Day      day.Date // when it last came up
	Declined bool
}

// lastSeen maps the lineKey of each line to the day on which it last came up.
func (h history) lastSeen() map[string]day.Date {
	seen := make(map[string]day.Date, len(h))
	for _, past := range slices.Backward(h) {
		seen[lineKey(past.Line)] = past.Day
	}
	return seen
}

// declined returns the lineKey of each line that the person never wants again.
func (h history) declined() map[string]bool {
	keys := map[string]bool{}
	for _, past := range h {
		if past.Declined {
			keys[lineKey(past.Line)] = true
		}
	}
	return keys
}

// lineKey is equal for lines that differ only in case, spacing or a final stop.
func lineKey(line string) string { return strings.TrimRight(ngram.Fold(line), ".!。 ") }

// choose returns the first three offers that are new and fit the time, making up the number from the catalogue.
func choose(offers []Idea, b brief, past history) []Idea {
	seen, taken := past.lastSeen(), map[string]bool{}
	fresh := slices.DeleteFunc(slices.Clone(offers), func(idea Idea) bool {
		_, repeated := seen[lineKey(idea.Activity)]
		return repeated || idea.Minutes > b.minutes()
	})
	var chosen []Idea
	for _, idea := range append(fresh, builtIn.ranked(b, past)...) {
		if key := lineKey(idea.Activity); !taken[key] && len(chosen) < IdeasPerRequest {
			taken[key] = true
			chosen = append(chosen, idea)
		}
	}
	return chosen
}
