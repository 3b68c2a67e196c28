package hobby

import (
	"context"
	"fmt"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// Past is what changes to an account's calendar have left behind. All of its hobbies are judged by it.
type Past struct {
	WeekChanges []day.WeekChange `json:"past_week_starts,omitempty"` // oldest first
	Excused     []day.Date       `json:"excused_days,omitempty"`     // cut short by a change of zone or day start; oldest first
}

// ExcusedOn reports whether a change of clock cut a day short.
func (p Past) ExcusedOn(d day.Date) bool {
	_, found := slices.BinarySearch(p.Excused, d)
	return found
}

// ChangeCalendar goes with a change to an account's zone, day start or first weekday, in the transaction that holds its row.
// Past weeks keep their bounds, and a day that is cut short is excused, which it reports. Changing back undoes both.
func (s *Service) ChangeCalendar(ctx context.Context, tx *postgres.Tx, from, to account.Viewer) (excused bool, err error) {
	was, is := from.Calendar().Today(s.now()), to.Calendar().Today(s.now())
	if was == is && from.WeekStart == to.WeekStart {
		return false, nil
	}
	s.dropSummary(tx, from.ID)
	if recorded, err := hasRecords(ctx, tx, from.ID); err != nil || !recorded { // A newcomer's choice holds for all that they import.
		return false, err
	}
	all, err := selectAllOwn(ctx, tx, from.ID)
	if err != nil {
		return false, err
	}
	if err := s.keepBests(ctx, tx, from, all...); err != nil {
		return false, err
	}
	if from.WeekStart != to.WeekStart {
		change := day.WeekChange{On: is, From: from.WeekStart}
		if earlier := all[0].WeekChanges; len(earlier) > 0 {
			change.On = max(is, earlier[len(earlier)-1].On) // A move west must not put the changes out of order.
		}
		if err := noteWeekChange(ctx, tx, from.ID, change, to.WeekStart); err != nil {
			return false, fmt.Errorf("note a new first weekday: %w", err)
		}
	}
	if excused, err = crossDays(ctx, tx, from.ID, day.Range{First: min(was, is), Last: max(was, is) - 1}, is > was); err != nil {
		return false, fmt.Errorf("note the days that a new clock crosses: %w", err)
	}
	return excused, nil
}

// RestorePast gives an account the Past from its archive, in place of its own.
func RestorePast(ctx context.Context, db postgres.DB, accountID int64, past Past) error {
	return replacePast(ctx, db, accountID, past)
}
