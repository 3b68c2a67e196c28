package scenarios

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/coach"
	"pastime/internal/platform/day"
	"pastime/internal/platform/llm/llmtest"
	"pastime/internal/record"
)

func (s *scene) week() day.Range { return day.Range{First: s.Today(s.mina) - 6, Last: s.Today(s.mina)} }

func TestASummaryNeedsFiveRecordsInThePastSevenDays(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(4)
	s.record(7, record.Change{Activity: new("Too long ago")})
	require.True(t, s.summary().None())
	require.Zero(t, s.calls())

	s.record(6, record.Change{Activity: new("Just in time")})
	require.Equal(t, coach.Summary{Week: s.week(), Text: "Summary 1."}, s.summary())
	require.Contains(t, s.lastSent(), "Just in time")
	require.NotContains(t, s.lastSent(), "Too long ago")
	require.Equal(t, 3, s.today().Left, "a summary is not a request for ideas")
}

func TestASummaryKeepsItsDateForSevenDaysThroughNewRecords(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	first := s.summary()
	s.record(5, record.Change{})
	for range 7 {
		s.Env.Clock.Add(23*time.Hour + 50*time.Minute)
		s.record(0, record.Change{})
		require.Equal(t, first, s.summary())
	}
	s.Env.Clock.Add(70 * time.Minute)
	require.Equal(t, coach.Summary{Week: s.week(), Text: "Summary 2."}, s.summary())
}

func TestConcurrentMissesOnSeveralInstancesMakeOneCall(t *testing.T) {
	t.Parallel()
	for want, reply := range map[string]llmtest.Reply{"Summary 1.": llmtest.Helpful, "": llmtest.Status(500)} {
		s := newScene(t)
		s.recordDays(5)
		s.model.Always(reply)
		results := make(chan coach.Summary, 20)
		for range cap(results) {
			s.use(s.model.Config(), s.Coach.Limits())
			instance := s.coach
			go func() {
				summary, err := instance.Summary(t.Context(), s.mina, s.piano)
				assert.NoError(t, err)
				results <- summary
			}()
		}
		for range cap(results) {
			require.Equal(t, coach.Summary{Pending: true}, <-results)
		}
		require.Zero(t, s.calls())
		require.Equal(t, 1, s.Env.Count(t, `SELECT count(*) FROM river_job WHERE kind = 'summary'`))
		for range 2 {
			summary := s.summary()
			require.Equal(t, want, summary.Text)
			require.False(t, summary.Pending)
		}
		require.Equal(t, 1, s.calls())
	}
}

func TestAFailedSummaryBacksOffForLongerEachTime(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	failure := llmtest.Status(500)
	s.model.Next(failure, failure, llmtest.RateLimited("3600"), failure, failure)
	for i, wait := range []time.Duration{time.Minute, 4 * time.Minute, time.Hour, 64 * time.Minute, 4 * time.Hour} {
		require.True(t, s.summary().None())
		s.Env.Clock.Add(wait - time.Second)
		require.True(t, s.summary().None())
		require.Equal(t, i+1, s.calls())
		s.Env.Clock.Add(time.Second)
	}
	require.Equal(t, "Summary 6.", s.summary().Text)
}

func TestEditingARecordThatASummaryDrewOnDropsIt(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	s.record(10, record.Change{})
	last := s.summary()
	s.record(10, record.Change{Note: new("Not of that week")})
	require.Equal(t, last, s.summary())

	for _, edit := range []record.Change{
		{Note: new("Second thoughts")}, {Activity: new("Scales")}, {Minutes: new(7)}, {Sticker: new(record.Sticker("calm"))},
	} {
		s.record(2, edit)
		next := s.summary()
		require.False(t, next.None())
		require.NotEqual(t, last, next)
		last = next
	}
}

func TestDeletingARecordDropsASummaryEvenIfRedisRollsBack(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ids := s.recordDays(6)
	s.summary()
	restore := s.Env.SnapshotRedis(t)
	_, err := s.Records.Delete(t.Context(), s.mina, ids[0])
	require.NoError(t, err)
	require.Equal(t, "Summary 2.", s.summary().Text)

	_, err = s.Records.Delete(t.Context(), s.mina, ids[1])
	require.NoError(t, err)
	require.True(t, s.summary().None())
	restore()
	require.True(t, s.summary().None())
	require.Empty(t, s.coachKeys(), "the text is gone too")
}

func TestASummaryOvertakenWhileItWasWrittenIsNeverShown(t *testing.T) {
	t.Parallel()
	for name, overtake := range map[string]func(*scene){
		"by an edit":         func(s *scene) { s.record(1, record.Change{Note: new("")}) },
		"by withdrawn notes": func(s *scene) { require.NoError(s.t, s.coach.SetSendsNotes(s.t.Context(), s.mina, false)) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			s.recordDays(5)
			require.NoError(t, s.coach.SetSendsNotes(t.Context(), s.mina, true))
			var overtaken coach.Summary
			finish := s.during(llmtest.Helpful, func() (err error) {
				overtaken, err = s.summarise(t.Context())
				return err
			})
			overtake(s)
			require.NoError(t, finish())
			require.True(t, overtaken.None())
			require.Equal(t, "Summary 2.", s.summary().Text)
		})
	}
}

func TestASummaryIsWrittenAgainInANewLanguage(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	s.summary()
	s.speak("ko")
	require.Equal(t, "Summary 2.", s.summary().Text)
	require.Contains(t, s.lastSent(), "in Korean")
}

func TestASummaryWhoseBrowserLeftIsStillCached(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	ctx, leave := context.WithCancel(t.Context())
	_, err := s.coach.Summary(ctx, s.mina, s.piano)
	require.NoError(t, err)
	leave()
	job, err := s.nextJob(t.Context())
	require.NoError(t, err)
	require.NoError(t, s.coach.WriteSummary(t.Context(), job))
	require.Equal(t, "Summary 1.", s.summary().Text)
}

func TestASummaryWhoseWriterDiedIsTakenOver(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	s.recordDays(5)
	finish := s.during(llmtest.Helpful, func() error {
		_, err := s.summarise(t.Context())
		return err
	})
	s.Env.Clock.Add(pastLease)
	require.Equal(t, "Summary 2.", s.summary().Text)
	require.NoError(t, finish())
	require.Equal(t, "Summary 2.", s.summary().Text)
}

func TestAJobSendsNothingThatWasWithdrawnWhileItWaited(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	require.NoError(t, s.coach.SetSendsNotes(t.Context(), s.mina, true))
	finishIdeas := s.during(llmtest.Helpful, s.ask)
	job := s.ordered()
	written := s.queued(func() error { return s.coach.WriteSummary(t.Context(), job) })
	require.NoError(t, s.coach.SetSendsNotes(t.Context(), s.mina, false))
	require.NoError(t, finishIdeas())

	require.NoError(t, <-written)
	require.Equal(t, "Summary 2.", s.summary().Text)
	require.NotContains(t, s.lastSent(), "A private thought")
}

func TestAJobThatIsNoLongerNeededCallsNoModelAndLeavesNoKey(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*scene){
		"archived":      func(s *scene) { s.SetArchived(s.piano) },
		"deleted":       func(s *scene) { s.Env.Exec(s.t, `DELETE FROM hobbies`) },
		"fewer records": func(s *scene) { s.Env.Exec(s.t, `DELETE FROM records WHERE day = $1`, s.Today(s.mina)) },
		"suspended":     func(s *scene) { s.SetStatus(s.mina, "suspended") },
		"no model":      func(s *scene) { s.withoutModel() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			s.recordDays(5)
			job := s.ordered()
			change(s)
			require.NoError(t, s.coach.WriteSummary(t.Context(), job))
			require.Zero(t, s.calls())
			require.Empty(t, s.coachKeys())
		})
	}
}

func TestALateJobAndTheOneThatReplacesItMakeOneCall(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	late := s.ordered()
	s.Env.Clock.Add(pastLease)
	second := s.ordered()
	for _, job := range []coach.SummaryJob{late, second, late} {
		require.NoError(t, s.coach.WriteSummary(t.Context(), job))
	}
	require.Equal(t, "Summary 1.", s.summary().Text)
	require.Equal(t, 1, s.calls())
}

func TestAJobThatWasStoppedRunsAgainWithoutBackingOff(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	job := s.ordered()
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	s.model.Next(llmtest.Hangs())
	go func() { stopped <- s.coach.WriteSummary(ctx, job) }()
	s.await(func() bool { return s.calls() == 1 })
	stop()
	require.ErrorIs(t, <-stopped, context.Canceled)

	require.NoError(t, s.coach.WriteSummary(t.Context(), job))
	require.Equal(t, "Summary 2.", s.summary().Text)
}

func TestThinkingIsNeverShownAsASummary(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	s.model.Always(llmtest.Summary("<think>Be kind.</think> A good week."))
	require.Empty(t, s.summary().Text)
}
