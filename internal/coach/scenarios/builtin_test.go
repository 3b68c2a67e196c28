package scenarios

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/record"
)

func TestWithoutAModelIdeasAreBuiltInAndInThePersonsLanguage(t *testing.T) {
	t.Parallel()
	s := newScene(t).withoutModel()
	require.False(t, s.coach.HasModel())
	for language, letters := range map[string]string{"en": `^\P{Hangul}+$`, "ko": `\p{Hangul}`} {
		s.mina.Language = language
		for _, idea := range s.suggest() {
			require.True(t, idea.BuiltIn)
			require.Regexp(t, letters, idea.Activity)
			require.Regexp(t, letters, idea.Why)
		}
	}
}

func TestBuiltInIdeasFitTheHobbysMinutes(t *testing.T) {
	t.Parallel()
	s := newScene(t).withoutModel()
	for _, category := range hobby.Categories {
		s.piano = s.start(hobby.Change{Name: new(string(category)), Category: &category, Minutes: new(5)})
		s.record(0, record.Change{})
		for _, idea := range slices.Concat(s.suggest(), s.suggest()) {
			require.LessOrEqual(t, idea.Minutes, 5, category)
		}
	}
}

func TestAfterAWeekAwayBuiltInIdeasAreShort(t *testing.T) {
	t.Parallel()
	s := newScene(t).withoutModel()
	s.record(7, record.Change{})
	s.requireLeft(3)
	for _, idea := range s.today().Ideas {
		require.LessOrEqual(t, idea.Minutes, 10)
	}
}

func TestBuiltInIdeasRepeatOnlyOnceAllWereOfferedAndADeclinedOneNever(t *testing.T) {
	t.Parallel()
	s := newScene(t).withoutModel()
	first := s.suggest()
	require.NoError(t, s.coach.Decline(t.Context(), s.mina, s.piano, first[0].ID))
	offered, fresh := activities(first), 0
	for fresh = len(offered); fresh == len(offered); fresh = len(slices.Compact(slices.Sorted(slices.Values(offered)))) {
		s.Env.Clock.Add(24 * time.Hour)
		offered = append(offered, activities(s.suggest())...)
	}
	require.Greater(t, fresh, 30)
	require.Contains(t, offered[1:3], offered[fresh])

	s.Env.Clock.Add(365 * 24 * time.Hour)
	require.NoError(t, s.coach.Prune(t.Context()))
	for range fresh/coach.IdeasPerRequest + 1 {
		s.Env.Clock.Add(24 * time.Hour)
		require.NotContains(t, activities(s.suggest()), first[0].Activity)
	}
}

func TestWithoutAModelTheSummaryComesFromTheWeeksFigures(t *testing.T) {
	t.Parallel()
	tough := record.Change{Sticker: new(record.Sticker("tough"))}
	did := func(activity string) record.Change { return record.Change{Activity: &activity} }
	for _, c := range []struct {
		week [5]record.Change
		want coach.Sentence
	}{
		{[5]record.Change{tough, tough}, coach.Sentence{Message: "coach.summary_tough", N: 2}},
		{[5]record.Change{did("Hum"), did("Scales"), did("Scales")}, coach.Sentence{Message: "coach.summary_favourite", N: 2, Name: "Scales"}},
		{[5]record.Change{did("Hum"), did("Clap"), did("Scales")}, coach.Sentence{Message: "coach.summary_variety", N: 3, Name: "Hum"}},
		{[5]record.Change{{Minutes: new(20)}, {Minutes: new(15)}}, coach.Sentence{Message: "coach.summary_minutes", N: 35}},
		{[5]record.Change{tough, {Sticker: new(record.Stickers[0])}}, coach.Sentence{Message: "coach.summary_good", N: 1}},
		{[5]record.Change{tough}, coach.Sentence{Message: "coach.summary_showed_up"}},
	} {
		t.Run(c.want.Message, func(t *testing.T) {
			t.Parallel()
			s := newScene(t).withoutModel()
			for ago, change := range c.week {
				require.True(t, s.summary().None())
				s.record(ago, change)
			}
			days := coach.Sentence{Message: "coach.summary_days", N: 5, Name: "Piano"}
			require.Equal(t, coach.Summary{Week: s.week(), BuiltIn: true, Sentences: []coach.Sentence{days, c.want}}, s.summary())
		})
	}
}

func TestABuiltInSummaryNoticesAFullWeek(t *testing.T) {
	t.Parallel()
	s := newScene(t).withoutModel()
	s.recordDays(9)
	require.Equal(t, coach.Sentence{Message: "coach.summary_every_day", N: 7, Name: "Piano"}, s.summary().Sentences[0])
}
