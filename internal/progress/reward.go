package progress

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// News is the most particular thing that is true of a new sticker.
type News string

// The news, from the most particular.
const (
	First     News = "first"      // It is the hobby's first.
	Return    News = "return"     // It ends a break.
	NewBest   News = "best"       // It makes the longest streak so far.
	TargetMet News = "target_met" // It completes this week or month.
	AimMet    News = "aim_met"    // It brings the week to its amount.
	FilledIn  News = "filled_in"  // It is for a past day.
	OnTheWay  News = "on_the_way" // This week or month asks for more.
	InARow    News = "in_a_row"
	OneMore   News = "one_more"
)

// Reward is what a person gets for recording a day.
type Reward struct {
	Tile        // with the new sticker
	Slot   Slot // the new sticker
	Number int  // its place among the hobby's
	News   News
	Board  []Slot // the page that it lands on
	Moment bool   // It brings the hobby to a milestone, which is celebrated this once.
}

// Reward returns the reward for a day that the viewer has just recorded. It uses up the milestone's moment, if there is one.
func (s *Service) Reward(ctx context.Context, viewer account.Viewer, hobbyID int64, d day.Date) (r Reward, err error) {
	defer fault.Wrap(&err, "reward a day")
	today := viewer.Calendar().Today(s.now())
	found, err := selectOwn(ctx, s.db, viewer, today, which{id: &hobbyID})
	if len(found) == 0 {
		return r, cmp.Or[error](err, fault.ErrNotFound)
	}
	h := found[0].hobby
	recorded, err := selectSlots(ctx, s.db, viewer.ID, h)
	place := slices.IndexFunc(recorded, func(slot Slot) bool { return slot.Day == d })
	if place < 0 {
		return r, cmp.Or[error](err, fault.ErrNotFound)
	}
	kept, err := Bests(ctx, s.db, hobbyID)
	if err != nil {
		return r, err
	}
	history := History{Hobby: h, Days: daysOf(recorded), Today: today, WeekStart: viewer.WeekStart}
	r = Reward{Tile: history.tile(recorded), Number: place + 1, Board: boardOf(h, recorded, place/BoardSize+1)}
	r.Slot = r.Board[place%BoardSize]
	if r.News = history.News(r.Slot, r.Tile, kept...); h.Milestone(r.Stickers) {
		r.Moment, err = Celebrate(ctx, s.db, hobbyID, r.Stickers)
	}
	return r, err
}

// News sets the history, whose tile is now, against what it would be without one of its stickers.
func (h *History) News(added Slot, now Tile, kept ...Run) News {
	before, place := *h, h.Days.Before(added.Day)
	before.Days = slices.Delete(slices.Clone(h.Days), place, place+1)
	streak, aim := now.Streak, h.Hobby.WeeklyAmount
	switch {
	case len(before.Days) == 0:
		return First
	case place == len(before.Days) && before.brokeBefore(added.Day):
		return Return
	case streak.Current > max(1, before.Best(kept...).In(streak.Span), before.Streak().Current):
		return NewBest
	case streak.Span != day.Day && now.Period.days.Has(added.Day) && now.Period.Done == now.Period.Target:
		return TargetMet
	case added.Day >= now.Days[0].Day && now.WeekAmount >= aim && now.WeekAmount-added.Amount < aim:
		return AimMet
	case added.Day < h.Today:
		return FilledIn
	case streak.Span != day.Day && !now.Period.Met():
		return OnTheWay
	case streak.Span == day.Day && streak.Current > 1:
		return InARow
	}
	return OneMore
}

// brokeBefore reports whether, between the latest record and d, a day was missed, or a whole week or month went by.
func (h *History) brokeBefore(d day.Date) bool {
	last := h.Days[len(h.Days)-1]
	if span, weeks := h.span(), h.Hobby.Weeks(h.WeekStart); span != day.Day {
		return span.Of(last, weeks).Last+1 < span.Of(d, weeks).First
	}
	return h.anyLapsed(last+1, d-1)
}

func daysOf(recorded []Slot) day.List {
	days := make(day.List, len(recorded))
	for i, slot := range recorded {
		days[i] = slot.Day
	}
	return days
}
