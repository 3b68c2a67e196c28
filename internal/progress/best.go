package progress

import (
	"context"
	"fmt"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// Spans lists what a streak can count.
var Spans = []day.Span{day.Day, day.Week, day.Month}

// Best is a hobby's longest streak of each of the Spans in which it has had one.
type Best []Run

// In returns the length of the best streak of a span.
func (b Best) In(span day.Span) int {
	if i := slices.IndexFunc(b, func(run Run) bool { return run.Span == span }); i >= 0 {
		return b[i].Length
	}
	return 0
}

// Best returns the longest of the streaks that the history gives now, that it gave when the hobby last changed
// its kind of rhythm, and that were kept. A kept one counts only while all of its records are there.
func (h *History) Best(kept ...Run) (best Best) {
	kept = slices.DeleteFunc(slices.Clone(kept), func(run Run) bool { return h.count(run.First, run.Last) < run.Records })
	kept = append(kept, h.runs().best, h.beforeLastSwitch().runs().best)
	for _, span := range Spans {
		var longest Run
		for _, run := range kept {
			if run.Span == span && run.Length > longest.Length {
				longest = run
			}
		}
		if longest.Length > 0 {
			best = append(best, longest)
		}
	}
	return best
}

// beforeLastSwitch returns the history as it was on the day that the hobby's streak last began to count another span.
func (h *History) beforeLastSwitch() *History {
	then := *h
	for i, target := range slices.Backward(h.Hobby.Targets) {
		if target.Span() != h.span() {
			then.Today = h.Hobby.Targets[i+1].Since
			then.Hobby.Targets, then.Days = h.Hobby.Targets[:i+1], h.Days[:h.Days.Before(then.Today+1)]
			return &then
		}
	}
	return &History{Hobby: h.Hobby}
}

// KeepBests stores the best streaks of some of owner's hobbies before their settings change, so that no change can lower one.
func (s *Service) KeepBests(ctx context.Context, tx *postgres.Tx, owner account.Viewer, hobbies ...hobby.Hobby) error {
	for _, h := range hobbies {
		days, err := selectDays(ctx, tx, h.ID)
		if err != nil {
			return fmt.Errorf("read a hobby's days: %w", err)
		}
		kept, err := Bests(ctx, tx, h.ID)
		if err != nil {
			return fmt.Errorf("read a hobby's best streaks: %w", err)
		}
		history := History{Hobby: h, Days: days, Today: owner.Calendar().Today(s.now()), WeekStart: owner.WeekStart}
		if err := RestoreBests(ctx, tx, h.ID, history.Best(kept...)...); err != nil {
			return err
		}
	}
	return nil
}

// RestoreBests stores a hobby's best streaks as they are given, as from an archive.
func RestoreBests(ctx context.Context, db postgres.DB, hobbyID int64, bests ...Run) error {
	for _, run := range bests {
		if err := upsertBest(ctx, db, hobbyID, run); err != nil {
			return fmt.Errorf("keep a best streak: %w", err)
		}
	}
	return nil
}
