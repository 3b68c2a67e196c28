package hobby

import (
	"context"
	"slices"

	"pastime/internal/platform/postgres"
)

// PastGoal is a goal that has been replaced. It is dated by stickers and not by days, so filling in a past day
// counts toward the present goal.
type PastGoal struct {
	Until int `json:"until"` // how many stickers the hobby had when it was replaced
	Days  int `json:"days"`
}

// NextCard returns the number of stickers, above n, at which the next card comes; 0 if none does.
func (h Hobby) NextCard(n int) int {
	next := func(goal int) int { return (n/goal + 1) * goal }
	for _, past := range h.PastGoals {
		if past.Days > 0 && next(past.Days) <= past.Until {
			return next(past.Days)
		}
		n = max(n, past.Until)
	}
	if h.GoalDays == 0 {
		return 0
	}
	return next(h.GoalDays)
}

// Cards returns the numbers of stickers at which a hobby that has n has earned a card.
func (h Hobby) Cards(n int) (earned []int) {
	for card := h.NextCard(0); card != 0 && card <= n; card = h.NextCard(card) {
		earned = append(earned, card)
	}
	return earned
}

// Milestones is the numbers of stickers that are special in every hobby.
var Milestones = []int{1, 7, 30, 100, 365}

// EarnsCard reports whether the nth sticker completes a card.
func (h Hobby) EarnsCard(n int) bool { return n > 0 && h.NextCard(n-1) == n }

// Milestone reports whether the nth sticker is gold.
func (h Hobby) Milestone(n int) bool { return slices.Contains(Milestones, n) || h.EarnsCard(n) }

// retireGoal keeps the present goal for the stickers so far. A goal under which none was earned leaves no trace.
func retireGoal(ctx context.Context, db postgres.DB, h Hobby) error {
	stickers, err := countRecords(ctx, db, h.ID)
	if err != nil {
		return err
	}
	goals := append(slices.Clone(h.PastGoals), PastGoal{Until: stickers, Days: h.GoalDays})
	last := slices.IndexFunc(goals, func(g PastGoal) bool { return g.Until >= stickers }) // Records may have been deleted since.
	goals[last].Until = stickers
	return replaceGoals(ctx, db, h.ID, slices.DeleteFunc(goals[:last+1], func(g PastGoal) bool { return g.Until == 0 }))
}
