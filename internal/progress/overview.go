package progress

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// BoardSize is how many stickers a page of the board holds.
const BoardSize = 28

// Focus says which stretch of a long history each part of an overview shows. The zero Focus is the latest of each.
// A stretch beyond the history gives the nearest one.
type Focus struct {
	Board int      // the page, from 1
	Month day.Date // a day in the month
}

// Overview is all that a hobby's page shows of its progress.
type Overview struct {
	Tile
	Focus    Focus    // as it was taken
	Last     day.Date // of the history. After a move west, its last record may be tomorrow's
	Best     Best
	Strength float64
	Minutes  int
	Amount   amount.Amount
	Board    []Slot // up to BoardSize stickers
	Boards   int
	Month    []Slot
}

// Overview draws on those of a hobby's records that the viewer may see, and counts days as its owner does.
func (s *Service) Overview(ctx context.Context, viewer, owner account.Viewer, h hobby.Hobby, focus Focus) (_ Overview, err error) {
	defer fault.Wrap(&err, "read a hobby's progress")
	recorded, err := selectSlots(ctx, s.db, viewer.ID, h)
	if err != nil {
		return Overview{}, err
	}
	kept, err := Bests(ctx, s.db, h.ID)
	if err != nil {
		return Overview{}, err
	}
	history := History{Hobby: h, Days: daysOf(recorded), Today: owner.Calendar().Today(s.now()), WeekStart: owner.WeekStart}
	o := Overview{Focus: focus}
	for _, slot := range recorded {
		o.Minutes, o.Amount = o.Minutes+slot.Minutes, o.Amount+slot.Amount
	}
	o.Tile, o.Best, o.Strength = history.tile(recorded), history.Best(kept...), history.Strength()
	o.Last = history.End()
	o.fillBoard(recorded)
	o.fillMonth(&history, recorded)
	return o, nil
}

// Total returns what the overview adds up to.
func (o Overview) Total() Total { return Total{o.Hobby, o.Stickers, o.Minutes, o.Amount} }

// fillBoard opens a new page when the last is full and today's sticker is still to come.
func (o *Overview) fillBoard(recorded []Slot) {
	places := len(recorded)
	if o.Today.RecordID == 0 && !o.Hobby.Archived {
		places++
	}
	o.Boards = max(1, (places+BoardSize-1)/BoardSize)
	if o.Focus.Board < 1 || o.Focus.Board > o.Boards {
		o.Focus.Board = o.Boards
	}
	o.Board = boardOf(o.Hobby, recorded, o.Focus.Board)
}

// boardOf returns a page of a hobby's stickers, counted from 1.
func boardOf(h hobby.Hobby, recorded []Slot, page int) []Slot {
	from := (page - 1) * BoardSize
	board := recorded[from:min(from+BoardSize, len(recorded))]
	for i := range board {
		board[i].Gold = h.Milestone(from + i + 1)
	}
	return board
}

func (o *Overview) fillMonth(h *History, recorded []Slot) {
	if o.Focus.Month <= 0 || o.Focus.Month > h.End() {
		o.Focus.Month = h.Today
	}
	o.Focus.Month = o.Focus.Month.Month(0)
	o.Month = h.slots(day.MonthOf(o.Focus.Month), recorded)
}
