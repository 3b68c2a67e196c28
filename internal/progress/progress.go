// Package progress derives stickers, streaks and the like from records. It stores nothing,
// so undoing and redoing a record earns nothing twice, and no nightly job can break a streak.
package progress

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/hobby"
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
	Paused   bool
}

// Tile is how a hobby stands today.
type Tile struct {
	Hobby    hobby.Hobby
	Today    Slot
	Days     [7]Slot // this week
	Week     Week
	Streak   Streak
	Stickers int
	Lately   int // records in the past seven days
}

// Goal returns the number of stickers that the hobby is working toward: the next multiple of its goal.
func (t Tile) Goal() int {
	goal := t.Hobby.GoalDays
	if goal == 0 {
		return 0
	}
	return max(1, (t.Stickers+goal-1)/goal) * goal
}

// Reached reports whether the latest sticker completed the goal, or a multiple of it.
func (t Tile) Reached() bool { return t.Stickers > 0 && t.Stickers == t.Goal() }

// Service reads progress.
type Service struct {
	db      *pgxpool.Pool
	batcher *postgres.Batcher
	now     day.Clock
}

// New returns the service.
func New(db *pgxpool.Pool, now day.Clock) *Service {
	return &Service{db: db, batcher: postgres.NewBatcher(db), now: now}
}

// Dashboard returns a tile for each of the viewer's active hobbies.
func (s *Service) Dashboard(ctx context.Context, viewer account.Viewer) ([]Tile, error) {
	return s.tiles(ctx, viewer, nil)
}

// Tile returns the tile of one of the viewer's hobbies.
func (s *Service) Tile(ctx context.Context, viewer account.Viewer, hobbyID int64) (Tile, error) {
	tiles, err := s.tiles(ctx, viewer, &hobbyID)
	if len(tiles) == 0 {
		return Tile{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return tiles[0], nil
}

func (s *Service) tiles(ctx context.Context, viewer account.Viewer, hobbyID *int64) ([]Tile, error) {
	today := viewer.Calendar().Today(s.now())
	found, err := selectOwn(ctx, s.batcher, viewer.ID, hobbyID, today.Week(viewer.WeekStart))
	tiles := make([]Tile, len(found))
	for i, own := range found {
		tiles[i] = History{Hobby: own.hobby, Days: own.days, Today: today, WeekStart: viewer.WeekStart}.tile(own.week)
	}
	return tiles, err
}

// tile takes the recorded slots of at least this week.
func (h History) tile(recorded []Slot) Tile {
	t := Tile{Hobby: h.Hobby, Week: h.WeekOf(h.Today), Streak: h.Streak(), Stickers: len(h.Days), Lately: h.count(h.Today-6, h.Today)}
	first := h.Today.Week(h.WeekStart)
	copy(t.Days[:], h.slots(day.Range{First: first, Last: first + 6}, recorded))
	t.Today = t.Days[h.Today-first]
	return t
}

// slots returns a slot for each day of a range.
func (h History) slots(r day.Range, recorded []Slot) []Slot {
	slots := make([]Slot, r.Last-r.First+1)
	for _, slot := range recorded {
		if r.Has(slot.Day) {
			slots[slot.Day-r.First] = slot
		}
	}
	for i := range slots {
		slots[i].Day = r.First + day.Date(i)
		slots[i].Paused = h.Hobby.PausedOn(slots[i].Day)
	}
	return slots
}
