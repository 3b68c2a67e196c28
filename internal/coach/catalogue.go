package coach

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/BurntSushi/toml"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
)

// comeback is the most minutes offered first to someone who has not recorded for a week.
const comeback = 10

//go:embed catalogue
var catalogueFiles embed.FS

// catalogue is the Source that needs no model.
type catalogue struct {
	sets func() ideaSets
}

type ideaSets struct {
	categories map[hobby.Category]ideaSet // Those for hobby.Other are the general set.
	hobbies    []ideaSet                  // for common hobbies
}

// ideaSet is a file of the catalogue.
type ideaSet struct {
	Names      []string         // by which people call its hobby
	Categories []hobby.Category // in which such a name means that hobby
	Idea       []catalogueIdea
}

type catalogueIdea struct {
	Minutes int
	Levels  []hobby.Level // empty if it suits all
	En, Ko  wording
}

type wording struct{ Activity, Why string }

var builtIn = catalogue{sync.OnceValue(readCatalogue)}

func readCatalogue() ideaSets {
	sets := ideaSets{categories: map[hobby.Category]ideaSet{}}
	for _, category := range hobby.Categories {
		sets.categories[category] = readSet("catalogue/" + string(category) + ".toml")
	}
	paths, _ := fs.Glob(catalogueFiles, "catalogue/hobbies/*.toml") // The pattern is well formed.
	for _, path := range paths {
		sets.hobbies = append(sets.hobbies, readSet(path))
	}
	return sets
}

func readSet(path string) (set ideaSet) {
	if _, err := toml.DecodeFS(catalogueFiles, path, &set); err != nil {
		panic(err) // The files are embedded, and a test reads them all.
	}
	return set
}

// setsFor returns the sets that suit a hobby, the most particular first.
func (s ideaSets) setsFor(h hobby.Hobby) (suited []ideaSet) {
	if i := slices.IndexFunc(s.hobbies, func(set ideaSet) bool { return slices.Contains(set.Categories, h.Category) && set.names(h.Name) }); i >= 0 {
		suited = append(suited, s.hobbies[i])
	}
	for _, category := range slices.Compact([]hobby.Category{h.Category, hobby.Other}) {
		suited = append(suited, s.categories[category])
	}
	return suited
}

// names reports whether a hobby's name has one of the set's as whole words. A Korean one may be followed by more, such as a particle.
func (s ideaSet) names(hobbyName string) bool {
	words := " " + strings.Join(strings.FieldsFunc(ngram.Fold(hobbyName), func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
	return slices.ContainsFunc(s.Names, func(name string) bool {
		korean := strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
		return strings.Contains(words, " "+name+" ") || korean && strings.Contains(words, " "+name)
	})
}

func (idea catalogueIdea) suits(level hobby.Level) bool {
	return len(idea.Levels) == 0 || slices.Contains(idea.Levels, level)
}

func (catalogue) name() string           { return "" }
func (catalogue) timeout() time.Duration { return 0 }
func (catalogue) concurrency() int       { return math.MaxInt }

func (c catalogue) ideas(_ context.Context, b brief, past history) ([]Idea, error) {
	return c.ranked(b, past), nil
}

// ranked returns the ideas that suit the person's level and that they have not declined. It puts first those that are new,
// then those that fit the time, then the most particular. Once none is new, the one that came up longest ago is first.
func (c catalogue) ranked(b brief, past history) []Idea {
	type candidate struct {
		Idea
		seen          day.Date
		over, general int
		shuffle       uint32
	}
	seen, declined, minutes := past.lastSeen(), past.declined(), b.minutes()
	if len(b.entries) == 0 || !b.week().Has(b.entries[0].Day) {
		minutes = min(minutes, comeback)
	}
	var candidates []candidate
	for general, set := range c.sets().setsFor(b.hobby) {
		for _, idea := range set.Idea {
			if !idea.suits(b.level()) || declined[lineKey(idea.En.Activity)] || declined[lineKey(idea.Ko.Activity)] {
				continue
			}
			words := idea.En
			if b.language == "ko" {
				words = idea.Ko
			}
			candidates = append(candidates, candidate{
				Idea:    Idea{Activity: words.Activity, Why: words.Why, Minutes: idea.Minutes, BuiltIn: true},
				seen:    max(seen[lineKey(idea.En.Activity)], seen[lineKey(idea.Ko.Activity)]),
				over:    max(0, idea.Minutes-minutes),
				general: general,
				shuffle: crc32.ChecksumIEEE(fmt.Append(nil, b.hobby.ID, idea.En.Activity)),
			})
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(x.seen, y.seen), x.over-y.over, x.general-y.general, cmp.Compare(x.shuffle, y.shuffle))
	})
	ideas := make([]Idea, len(candidates))
	for i, candidate := range candidates {
		ideas[i] = candidate.Idea
	}
	return ideas
}
