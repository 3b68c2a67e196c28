package coach

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

func TestEachCategoryAndTheGeneralSetHaveTwentyDistinctIdeasInBothLanguages(t *testing.T) {
	t.Parallel()
	require.Contains(t, hobby.Categories, hobby.Other)
	seen := map[string]bool{}
	for _, category := range hobby.Categories {
		ideas := builtIn.sets()[category]
		require.GreaterOrEqual(t, len(ideas), 20, category)
		for _, idea := range ideas {
			require.Positive(t, idea.Minutes, idea.En.Activity)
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

func TestACategorysOwnIdeasComeBeforeGeneralOnes(t *testing.T) {
	t.Parallel()
	b := brief{hobby: hobby.Hobby{Category: "cooking"}, today: 100, entries: []entry{{Day: 100}}}
	var own, first []string
	ranked := builtIn.ranked(b, nil)
	for i, idea := range builtIn.sets()["cooking"] {
		own, first = append(own, idea.En.Activity), append(first, ranked[i].Activity)
	}
	require.ElementsMatch(t, own, first)
}

func TestAnIdeaOfferedInOneLanguageIsNotNewInTheOther(t *testing.T) {
	t.Parallel()
	idea, today := builtIn.sets()["music"][0], day.New(2026, 3, 11)
	b := brief{hobby: hobby.Hobby{Category: "music"}, language: "ko", today: today}
	ranked := builtIn.ranked(b, history{{idea.En.Activity, today}})
	require.Equal(t, idea.Ko.Activity, ranked[len(ranked)-1].Activity)
}
