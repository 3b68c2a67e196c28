package hobby

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// MaxPauses is how many separate pauses can be added to a hobby by hand.
const MaxPauses = 5000

// changePauses applies what an edit says about pauses.
func changePauses(ctx context.Context, tx *postgres.Tx, h Hobby, e Edit, today day.Date) error {
	if e.Pause == nil && e.Unpause == nil && !e.Resume {
		return nil
	}
	pauses := slices.DeleteFunc(slices.Clone(h.Pauses), func(pause day.Range) bool { return e.Unpause != nil && pause.Has(*e.Unpause) })
	if e.Pause != nil {
		if err := checkPause(h, *e.Pause); err != nil {
			return err
		}
		pauses = append(pauses, *e.Pause)
	}
	h.Pauses = nil
	for _, pause := range pauses {
		if e.Resume && pause.Has(today) {
			pause.Last = today - 1
		}
		if pause.First <= pause.Last {
			h.Pauses = append(h.Pauses, pause)
		}
	}
	_, err := AddPauses(ctx, tx, h)
	return err
}

func checkPause(h Hobby, days day.Range) error {
	switch {
	case days.First < 0:
		return fault.Limit("first", "record.too_early", day.Date(0).Time().Year())
	case days.Last < days.First:
		return fault.Field("last", "pause.backwards")
	case len(h.Pauses) >= MaxPauses:
		return fault.Limit("first", "pause.too_many", MaxPauses)
	}
	return nil
}

// AddPauses adds to the pauses of a hobby that WithAll holds, and returns them all. Pauses that overlap or touch become one.
func AddPauses(ctx context.Context, tx *postgres.Tx, h Hobby, added ...day.Range) ([]day.Range, error) {
	all := slices.Concat(h.Pauses, added)
	slices.SortFunc(all, func(a, b day.Range) int { return cmp.Compare(a.First, b.First) })
	var merged []day.Range
	for _, pause := range all {
		if last := len(merged) - 1; last >= 0 && pause.First <= merged[last].Last+1 {
			merged[last].Last = max(merged[last].Last, pause.Last)
		} else {
			merged = append(merged, pause)
		}
	}
	return merged, replacePauses(ctx, tx, h.ID, merged)
}
