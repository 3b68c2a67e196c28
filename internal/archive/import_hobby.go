package archive

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
)

// addHobby also notes what it has added, for Undo.
func (run *importRun) addHobby(ctx context.Context, from Hobby, p Planned) (err error) {
	h, added := p.into, part{New: p.into.ID == 0, PausesBefore: p.into.Pauses}
	if added.New {
		if h, err = run.startHobby(ctx, from, p); err != nil {
			return err
		}
	}
	had, err := selectLastLines(ctx, run.tx, h.ID)
	if err != nil {
		return err
	}
	if added.PausesAfter, err = hobby.AddPauses(ctx, run.tx, h, around(from.Pauses, p.recorded)...); err != nil {
		return err
	}
	if err := run.addLines(ctx, h, from); err != nil {
		return err
	}
	for batch := range batches(from.Records) {
		ids, err := run.addRecords(ctx, h, batch, from.Unit)
		if err != nil {
			return err
		}
		added.Records = append(added.Records, ids...)
	}
	if h.Unit == "" && len(added.Records) > 0 {
		if added.Unit = from.Unit; added.Unit != "" {
			err = hobby.AdoptUnit(ctx, run.tx, h.ID, from.Unit)
		}
	}
	added.Hobby = h.ID
	return cmp.Or(err, insertPart(ctx, run.tx, run.id, added, had))
}

func (run *importRun) addLines(ctx context.Context, h hobby.Hobby, from Hobby) error {
	for _, activity := range from.Activities {
		if err := hobby.Offer(ctx, run.tx, h, activity); err != nil {
			return err
		}
	}
	return coach.AddDeclined(ctx, run.tx, h.ID, from.Declined...)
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
