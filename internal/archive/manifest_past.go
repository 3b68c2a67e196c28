package archive

import (
	"cmp"
	"time"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/progress"
)

// Past goals, weekdays and excused days are read with each page of their owner's, so an archive may bring only so many of each.
const maxPast = 2000

func checkDate(field string, d day.Date) error { return fault.Range(field, new(int(d)), 0, 1<<21) }

func checkPast(past hobby.Past) error {
	err := fault.Range("past_week_starts, excused_days", new(max(len(past.WeekChanges), len(past.Excused))), 0, maxPast)
	for i, change := range past.WeekChanges {
		err = cmp.Or(err, checkDate("past_week_starts", change.On), fault.Range("past_week_starts", new(int(change.From)), 0, int(time.Saturday)))
		if i > 0 && change.On <= past.WeekChanges[i-1].On {
			err = cmp.Or(err, wrong("past_week_starts"))
		}
	}
	for _, d := range past.Excused {
		err = cmp.Or(err, checkDate("excused_days", d))
	}
	return err
}

func (h *Hobby) checkEarned() error {
	err, until := cmp.Or(fault.Range("past_goals", new(len(h.PastGoals)), 0, maxPast), fault.Range("best_streaks", new(len(h.Bests)), 0, len(progress.Spans))), 0
	for _, goal := range h.PastGoals {
		err = cmp.Or(err, fault.Range("past_goals", &goal.Until, until+1, history.MaxRows), fault.Range("past_goals", &goal.Days, 0, hobby.MaxGoal))
		until = goal.Until
	}
	for i := range h.Bests { // Each day, week or month of a streak has a record.
		run := &h.Bests[i]
		if run.Weekly {
			run.Span = day.Week
		}
		run.Span = cmp.Or(run.Span, day.Day)
		err = cmp.Or(err, fault.OneOf("best_streaks", &run.Span, progress.Spans))
		err = cmp.Or(err, checkDate("best_streaks", run.Last), fault.Range("best_streaks", new(int(run.First)), -14, int(run.Last)),
			fault.Range("best_streaks", &run.Records, 1, history.MaxRows), fault.Range("best_streaks", &run.Length, 1, run.Records))
	}
	return cmp.Or(err, fault.Range("celebrated", &h.Celebrated, 0, history.MaxRows))
}
