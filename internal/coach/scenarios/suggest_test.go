package scenarios

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/record"
)

func TestTodaysIdeasReopenForFreeWithTheLatestFirst(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	first, second := s.suggest(), s.suggest()
	for range 2 {
		require.Equal(t, coach.Today{Ideas: slices.Concat(second, first), Left: 1, Limit: 3}, s.today())
	}
	require.Equal(t, 2, s.calls())
}

func TestTheModelIsToldAboutTheHobbyButNotWhoAsks(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.piano = s.start(hobby.Change{Name: new("Cello"), Purpose: new("To play at a wedding"), Minutes: new(25)})
	s.record(1, record.Change{Activity: new("Long bows")})
	s.suggest()
	s.mina.Language = "ko"
	s.suggest()

	for _, sent := range []string{"Cello", "To play at a wedding", "at most 25 minutes", "Long bows", "Idea 1.1", "in Korean"} {
		require.Contains(t, s.lastSent(), sent)
	}
	for _, kept := range []string{`mina\"`, "Piano"} {
		require.NotContains(t, s.lastSent(), kept)
	}
}

func TestNotesAreSentOnlyWhileThePersonAllowsIt(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	for i, allowed := range []bool{false, true, false} {
		if i > 0 {
			require.NoError(t, s.coach.SetSendsNotes(t.Context(), s.mina, allowed))
			require.NoError(t, s.coach.SetSendsNotes(t.Context(), s.mina, allowed))
		}
		sends, err := s.coach.SendsNotes(t.Context(), s.mina)
		require.NoError(t, err)
		require.Equal(t, allowed, sends)

		s.suggest()
		s.summary()
		require.Equal(t, 2*i+2, s.calls())
		for _, call := range s.model.Calls()[2*i:] {
			require.Equal(t, allowed, strings.Contains(call.Body, "A private thought"), call.SchemaName)
		}
	}
}

func TestWhatWasDoneOrOfferedIsNotOfferedAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.record(40, record.Change{Activity: new("Play scales")})
	s.model.Next(llmtest.Ideas("Hum", "Clap", "Listen"), llmtest.Ideas("play  SCALES.", "Hum!", "Improvise", "improvise"))
	s.suggest()
	s.Env.Clock.Add(24 * time.Hour)

	ideas := s.suggest()
	require.Equal(t, "Improvise", ideas[0].Activity)
	require.Equal(t, []bool{false, true, true}, []bool{ideas[0].BuiltIn, ideas[1].BuiltIn, ideas[2].BuiltIn})
}

func TestRequestsMadeTogetherDoNotRepeatEachOther(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	s.model.Always(llmtest.Ideas("Hum", "Clap", "Listen"))
	require.Equal(t, 3, granted(t, 3, func(int) error { return s.ask() }))
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(activities(s.today().Ideas)))), 9)
}

func TestAddingAnIdeaTwiceMakesOneActivity(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	idea := s.suggest()[0]
	for range 2 {
		require.NoError(t, s.coach.Add(t.Context(), s.mina, s.piano, idea.ID))
	}
	added, err := s.Hobbies.Activities(t.Context(), s.mina, s.piano)
	require.NoError(t, err)
	require.Len(t, added, 1)
	require.Equal(t, idea.Activity, added[0].Name)
	require.True(t, s.today().Ideas[0].Added)
	require.False(t, s.today().Ideas[1].Added)
}

func TestAnIdeaCanBeRecordedAsItIs(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.model.Next(llmtest.Ideas("Play an e\u0301tude", "Hum", strings.Repeat("가", hobby.MaxActivity)))
	for ago, idea := range s.suggest() {
		s.record(ago, record.Change{Activity: &idea.Activity, Minutes: &idea.Minutes})
	}
	for _, idea := range s.today().Ideas {
		require.True(t, idea.Added && !idea.BuiltIn, idea.Activity)
	}
}

func TestAnIdeaIsRefusedWhenTheActivitiesAreFull(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Env.Exec(t, `INSERT INTO activities (hobby_id, name) SELECT $1, 'Piece ' || n FROM generate_series(1, $2::int) n`,
		s.piano, hobby.MaxActivities)
	_ = requireFault(t, s.coach.Add(t.Context(), s.mina, s.piano, s.suggest()[0].ID), fault.Invalid, "coach.activities_full")
}

func TestOnlyItsOwnerGetsCoachingOnAPublicHobby(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.piano = s.Hobby(s.mina, "Chess", hobby.Public)
	s.recordDays(5)
	idea, joon, ctx := s.suggest()[0], s.Person("joon"), t.Context()
	for _, other := range []account.Viewer{joon, {}} {
		_, err := s.coach.Suggest(ctx, other, s.piano, "")
		require.ErrorIs(t, err, fault.ErrNotFound)
		_, err = s.coach.Today(ctx, other, s.piano)
		require.ErrorIs(t, err, fault.ErrNotFound)
		_, err = s.coach.Summary(ctx, other, s.piano)
		require.ErrorIs(t, err, fault.ErrNotFound)
		require.ErrorIs(t, s.coach.Add(ctx, other, s.piano, idea.ID), fault.ErrNotFound)
	}
	require.ErrorIs(t, s.coach.Add(ctx, joon, s.Hobby(joon, "Go", hobby.Private), idea.ID), fault.ErrNotFound)
	require.ErrorIs(t, s.coach.SetSendsNotes(ctx, account.Viewer{}, true), fault.ErrSignedOut)
	require.Equal(t, 1, s.calls())
}

func TestAnArchivedHobbyCallsNoModel(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	s.Env.Exec(t, `UPDATE hobbies SET archived = true`)
	_ = requireFault(t, s.ask(), fault.Invalid, "coach.archived")
	require.True(t, s.summary().None())
	require.Zero(t, s.today().Left)
	require.Zero(t, s.calls())
}
