package coach

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

func TestEachSetHasDistinctIdeasForEveryLevelInBothLanguages(t *testing.T) {
	t.Parallel()
	sets, seen := builtIn.sets(), map[string]bool{}
	require.Len(t, sets.categories, len(hobby.Categories))
	require.NotEmpty(t, sets.hobbies)
	for _, set := range slices.AppendSeq(slices.Clone(sets.hobbies), maps.Values(sets.categories)) {
		for _, level := range hobby.Levels {
			suited := slices.DeleteFunc(slices.Clone(set.Idea), func(idea catalogueIdea) bool { return !idea.suits(level) })
			require.GreaterOrEqual(t, len(suited), IdeasPerRequest, set.Idea[0].En.Activity)
		}
		require.Subset(t, hobby.Categories, set.Categories)
		for _, name := range set.Names {
			require.True(t, set.names(name), name)
		}
		for _, idea := range set.Idea {
			require.Positive(t, idea.Minutes, idea.En.Activity)
			require.Subset(t, hobby.Levels, idea.Levels)
			for letters, words := range map[string]wording{`^\P{Hangul}+$`: idea.En, `\p{Hangul}`: idea.Ko} {
				require.Regexp(t, letters, words.Activity)
				require.Regexp(t, letters, words.Why)
				require.Equal(t, words, wording{tidy(words.Activity, hobby.MaxActivity), tidy(words.Why, MaxWhy)})
				require.False(t, seen[lineKey(words.Activity)], "twice: %s", words.Activity)
				seen[lineKey(words.Activity)] = true
			}
		}
	}
}

func TestACommonNameGetsItsHobbysOwnIdeasFirst(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name     string
		category hobby.Category
		want     string
	}{
		{"Guitar", "music", "guitar"}, {"My GUITAR-time", "other", "guitar"}, {"기타연습", "music", "guitar"}, {"아침 달리기", "exercise", "running"},
		{"Running journal", "writing", "journaling"}, {"Brunch", "other", ""}, {"기타 운동", "exercise", ""},
	} {
		b := brief{hobby: hobby.Hobby{Name: c.name, Category: c.category}, today: 100, entries: []entry{{Day: 100}}}
		path := "catalogue/hobbies/" + c.want + ".toml"
		if c.want == "" {
			path = "catalogue/" + string(c.category) + ".toml"
		}
		first := builtIn.ranked(b, nil)[0].Activity
		require.True(t, slices.ContainsFunc(readSet(path).Idea, func(idea catalogueIdea) bool { return idea.En.Activity == first }), c.name)
	}
}

func TestNobodyWithManyRecordsGetsABeginnersIdea(t *testing.T) {
	t.Parallel()
	offered := func(said hobby.Level, records int) bool {
		b := brief{hobby: hobby.Hobby{Name: "Guitar", Category: "music", Level: said}, records: records}
		return slices.ContainsFunc(builtIn.ranked(b, nil), func(idea Idea) bool { return strings.Contains(idea.Activity, "nursery rhyme by ear") })
	}
	require.True(t, offered("", 0))
	require.True(t, offered(hobby.Beginner, 30))
	require.False(t, offered(hobby.Experienced, 0))
	require.False(t, offered("", 200))
	require.False(t, offered(hobby.Beginner, 200))
}

func TestACategorysOwnIdeasComeBeforeGeneralOnes(t *testing.T) {
	t.Parallel()
	b := brief{hobby: hobby.Hobby{Category: "cooking"}, today: 100, entries: []entry{{Day: 100}}}
	var own, first []string
	ranked := builtIn.ranked(b, nil)
	for _, idea := range builtIn.sets().categories["cooking"].Idea {
		if idea.suits(hobby.Beginner) {
			own, first = append(own, idea.En.Activity), append(first, ranked[len(first)].Activity)
		}
	}
	require.ElementsMatch(t, own, first)
}

func TestAnIdeaOfferedInOneLanguageIsNotNewInTheOther(t *testing.T) {
	t.Parallel()
	idea, today := builtIn.sets().categories["music"].Idea[0], day.New(2026, 3, 11)
	b := brief{hobby: hobby.Hobby{Category: "music"}, language: "ko", today: today}
	ranked := builtIn.ranked(b, history{{Line: idea.En.Activity, Day: today}})
	require.Equal(t, idea.Ko.Activity, ranked[len(ranked)-1].Activity)
}
