// Package progress derives stickers, streaks and the like from records. So undoing and redoing a record earns
// nothing twice, and no nightly job can break a streak. All that it stores is a floor under each best streak,
// and the latest milestone that has had its moment.
package progress

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// Slot is a day of a hobby, with its sticker if it was recorded.
type Slot struct {
	Day      day.Date
	RecordID int64 // 0 if the day has no record
	Sticker  record.Sticker
	Minutes  int
	Amount   amount.Amount
	Gold     bool // its sticker is a milestone
	Rest     bool // the rhythm that it had leaves its weekday out
	Paused   bool
	Excused  bool // a change of clock cut it short
}

// Tile is how a hobby stands today.
type Tile struct {
	Hobby      hobby.Hobby
	Today      Slot
	Days       [7]Slot  // this week
	Due        bool     // the rhythm asks for today, whether or not it is recorded
	NextDue    day.Date // if it is not Due; 0 if that is far off
	Period     Period   // this week or month, for a rhythm that counts by one
	WeekAmount amount.Amount
	Streak     Streak
	Stickers   int
	Lately     int  // records in the past seven days
	HasMoment  bool // Today's sticker is a milestone, and no page has celebrated it yet.
}

// ToDo reports whether the hobby is due and not yet recorded.
func (t Tile) ToDo() bool { return t.Due && t.Today.RecordID == 0 }

// Resting reports whether the rhythm leaves today free, and nothing has been done with it.
func (t Tile) Resting() bool { return !t.Due && t.Today.RecordID == 0 && !t.Today.Paused }

// Goal returns the number of stickers that the hobby is working toward, or has just reached; 0 if it has no goal.
func (t Tile) Goal() int {
	if t.Hobby.GoalDays == 0 {
		return 0
	}
	if goal := t.Hobby.NextCard(max(0, t.Stickers-1)); goal > t.Stickers || goal%t.Hobby.GoalDays == 0 {
		return goal
	}
	return t.Hobby.NextCard(t.Stickers) // The card that was just earned is of a goal that has been replaced since.
}

// Reached reports whether the latest sticker completed the goal, or a multiple of it.
func (t Tile) Reached() bool { return t.Stickers > 0 && t.Stickers == t.Goal() }

// Service reads progress.
type Service struct {
	db  *postgres.Pool
	now day.Clock
}

// New returns the service.
func New(db *postgres.Pool, now day.Clock) *Service {
	return &Service{db: db, now: now}
}

// Tile returns the tile of one of the viewer's hobbies.
func (s *Service) Tile(ctx context.Context, viewer account.Viewer, hobbyID int64) (_ Tile, err error) {
	defer fault.Wrap(&err, "read a tile")
	today := viewer.Calendar().Today(s.now())
	found, err := selectOwn(ctx, s.db.Batched(), viewer, today, which{id: &hobbyID})
	if len(found) == 0 {
		return Tile{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return found[0].tile(viewer, today), nil
}

func (own ownHobby) tile(viewer account.Viewer, today day.Date) Tile {
	history := History{Hobby: own.hobby, Days: own.days, Today: today, WeekStart: viewer.WeekStart}
	recorded := make([]Slot, len(own.lately))
	for i, r := range own.lately {
		recorded[i] = Slot{Day: r.Day, RecordID: r.ID, Sticker: r.Sticker, Minutes: r.Minutes, Amount: r.Amount}
	}
	t := history.tile(recorded)
	t.HasMoment = t.Today.Gold && t.Today.Day == history.End() && t.Stickers > own.celebrated
	return t
}

// tile takes the recorded slots of at least this week.
func (h *History) tile(recorded []Slot) Tile {
	t := Tile{
		Hobby: h.Hobby, Due: h.Hobby.Due(h.Today, h.Days, h.WeekStart), Streak: h.Streak(),
		Stickers: len(h.Days), Lately: h.count(h.Today-6, h.Today),
	}
	if !t.Due {
		t.NextDue = h.NextDue()
	}
	if h.span() != day.Day {
		t.Period = h.periodOf(h.span(), h.Today)
	}
	first := h.Today.Week(h.WeekStart)
	copy(t.Days[:], h.slots(day.Range{First: first, Last: first + 6}, recorded))
	t.Today = t.Days[h.Today-first]
	for _, slot := range t.Days {
		t.WeekAmount += slot.Amount
	}
	return t
}

// slots returns a slot for each day of a range.
func (h *History) slots(r day.Range, recorded []Slot) []Slot {
	slots := make([]Slot, r.Len())
	for _, slot := range recorded {
		if r.Has(slot.Day) {
			slot.Gold = h.Hobby.Milestone(h.Days.Before(slot.Day) + 1)
			slots[slot.Day-r.First] = slot
		}
	}
	for i := range slots {
		s, d := &slots[i], r.First+day.Date(i)
		s.Day, s.Paused, s.Excused, s.Rest = d, h.Hobby.PausedOn(d), h.Hobby.ExcusedOn(d), h.Hobby.RhythmOn(d).Rests(d)
	}
	return slots
}
