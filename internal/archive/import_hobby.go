package archive

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/internal/progress"
	"pastime/internal/record"
)

func (run *importRun) addHobby(ctx context.Context, from Hobby, p Planned) (err error) {
	h := p.into
	if h.ID == 0 {
		h, err = run.startHobby(ctx, from, p)
	} else {
		err = hobby.AdoptUnit(ctx, run.tx, h.ID, from.Unit)
	}
	if err != nil {
		return err
	}
	if err := hobby.AddPauses(ctx, run.tx, h, around(from.Pauses, p.recorded)...); err != nil {
		return err
	}
	if err := coach.AddDeclined(ctx, run.tx, h.ID, from.Declined...); err != nil {
		return err
	}
	for _, activity := range from.Activities {
		if err := hobby.Offer(ctx, run.tx, h, activity); err != nil {
			return err
		}
	}
	for batch := range batches(from.Records) {
		if err := run.addRecords(ctx, h, batch, p.OtherUnit); err != nil {
			return err
		}
	}
	return nil
}

// startHobby adds a hobby that the account does not have, with all that a merge would leave alone.
func (run *importRun) startHobby(ctx context.Context, from Hobby, p Planned) (h hobby.Hobby, err error) {
	h = hobby.Hobby{
		AccountID: run.viewer.ID, Name: from.Name, Category: from.Category, Purpose: from.Purpose, Minutes: from.Minutes,
		Colour:   cmp.Or(from.Colour, hobby.Colours[(run.had+run.Hobbies)%len(hobby.Colours)]),
		GoalDays: from.GoalDays, Audience: from.Audience, Archived: p.Archived, Targets: from.Targets, PastGoals: from.PastGoals,
		Unit: from.Unit, WeeklyAmount: from.WeeklyAmount, Picked: from.Character, Level: from.Level,
	}
	if h.ID, err = hobby.Insert(ctx, run.tx, h, run.past(from.CreatedAt, run.now())); err != nil {
		return h, err
	}
	run.Hobbies++
	for _, best := range from.Bests {
		if err := progress.RestoreBests(ctx, run.tx, h.ID, best.Run); err != nil {
			return h, err
		}
	}
	if _, err := progress.Celebrate(ctx, run.tx, h.ID, from.Celebrated); err != nil {
		return h, err
	}
	if t := from.Timer; t != nil && t.Day <= run.lastDay(run.viewer, run.source) {
		if err := hobby.InsertTimer(ctx, run.tx, hobby.Timer{HobbyID: h.ID, StartedAt: run.past(t.StartedAt, run.now()), Day: t.Day}); err != nil {
			return h, err
		}
	}
	if from.Reminder == nil {
		return h, nil
	}
	viewer := run.viewer
	if run.settings {
		viewer = viewer.With(run.source.Settings) // The time is on the clock that they are about to have.
	}
	return h, run.remind(ctx, run.tx, viewer, h.ID, day.Time{Hour: *from.Reminder, Minute: from.ReminderMinute})
}

// amountInNote keeps an amount from being added to those of another unit. If the note is full, the activity takes it.
func amountInNote(r *record.Record, unit string) {
	written := r.Amount.String() + " " + unit
	if note := strings.TrimSpace(written + "\n" + r.Note); text.Block("note", &note, record.MaxNote) == nil {
		r.Note = note
	} else {
		r.Activity = text.Excerpt(strings.TrimSpace(written+" "+r.Activity), hobby.MaxActivity-1)
	}
	r.Amount = 0
}

// around cuts the recorded days out of pauses, as a day that another tracker skipped must not undo a record here.
func around(pauses []day.Range, recorded []day.Date) (cut []day.Range) {
	for _, pause := range pauses {
		i, _ := slices.BinarySearch(recorded, pause.First)
		for ; i < len(recorded) && recorded[i] <= pause.Last; i++ {
			cut = append(cut, day.Range{First: pause.First, Last: recorded[i] - 1})
			pause.First = recorded[i] + 1
		}
		cut = append(cut, pause)
	}
	return slices.DeleteFunc(cut, func(r day.Range) bool { return r.Last < r.First })
}
