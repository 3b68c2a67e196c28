package record

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Stop ends a hobby's timer.
type Stop struct {
	Timer   int64 // the ID of the one that the person saw; 0 for whichever is running
	Minutes *int  // how long it really was, if they say; 0 discards it
}

// Stopped is what a Stop did.
type Stopped struct {
	Running  bool  // If not, it had been stopped already.
	RecordID int64 // 0 if there were no minutes to add
	New      bool  // That record was made by this.
	Day      day.Date
	Minutes  int
}

// StopTimer stops the timer of one of the viewer's hobbies, and adds its minutes to the day on which it started,
// even if the hobby has been archived since. A timer that was forgotten keeps running until the person says how long it was.
func (s *Service) StopTimer(ctx context.Context, viewer account.Viewer, hobbyID int64, stop Stop) (stopped Stopped, err error) {
	defer fault.Wrap(&err, "stop a timer")
	now := s.now()
	w := dayWrite{Service: s, today: viewer.Calendar().Today(now)}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) (err error) {
		if w.hobby, err = hobby.Hold(ctx, tx, viewer, hobbyID); err != nil {
			return err
		}
		timer, err := s.hobbies.TakeTimer(ctx, tx, w.hobby, stop.Timer)
		switch {
		case fault.Is(err, fault.NotFound):
			return nil
		case err != nil:
			return err
		case stop.Minutes == nil && timer.Forgotten(now):
			return fault.Field("minutes", "timer.how_long")
		}
		minutes := *cmp.Or(stop.Minutes, new(timer.Minutes(now)))
		stopped, w.day = Stopped{Running: true, Day: timer.Day, Minutes: minutes}, timer.Day
		if err := fault.Range("minutes", &minutes, 0, hobby.MaxMinutes); err != nil || minutes == 0 {
			return err
		}
		if err = w.hold(ctx, tx); err != nil {
			return err
		}
		stopped.New = w.was.ID == 0
		stopped.RecordID, err = w.add(ctx, tx, minutes, 0)
		return err
	})
	return stopped, err
}
