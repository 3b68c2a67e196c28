package hobby

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// MaxPauses is how many separate pauses can be added to a hobby by hand.
const MaxPauses = 5000

// Pause sets a range of days aside. Pauses that overlap or touch become one.
func (s *Service) Pause(ctx context.Context, viewer account.Viewer, id int64, days day.Range) error {
	return s.withOne(ctx, viewer, id, func(tx pgx.Tx, h Hobby, _ []Hobby) error {
		switch {
		case days.First < 0:
			return fault.Limit("first", "record.too_early", day.Date(0).Time().Year())
		case days.Last < days.First:
			return fault.Field("last", "pause.backwards")
		case len(h.Pauses) >= MaxPauses:
			return fault.Limit("first", "pause.too_many", MaxPauses)
		}
		return AddPauses(ctx, tx, h, days)
	})
}

// Unpause removes the pause that covers a day, if there is one.
func (s *Service) Unpause(ctx context.Context, viewer account.Viewer, id int64, d day.Date) error {
	return s.withOne(ctx, viewer, id, func(tx pgx.Tx, h Hobby, _ []Hobby) error {
		return replacePauses(ctx, tx, id, slices.DeleteFunc(h.Pauses, func(p day.Range) bool { return p.Has(d) }))
	})
}

// Bridge comes before a change of zone or day start. If that moves today forward,
// the days that it skips or cuts short are paused where they have no record, so that no streak breaks.
func (s *Service) Bridge(ctx context.Context, viewer account.Viewer, to day.Calendar) error {
	skipped := day.Range{First: viewer.Calendar().Today(s.now()), Last: to.Today(s.now()) - 1}
	if skipped.Last < skipped.First {
		return nil
	}
	return s.WithAll(ctx, viewer, func(tx pgx.Tx, all []Hobby) error {
		for _, h := range slices.DeleteFunc(all, func(h Hobby) bool { return h.Archived }) {
			open, err := selectUnrecorded(ctx, tx, h.ID, skipped)
			if err != nil {
				return err
			}
			if err := AddPauses(ctx, tx, h, open...); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddPauses adds to the pauses of a hobby that WithAll holds.
func AddPauses(ctx context.Context, tx pgx.Tx, h Hobby, added ...day.Range) error {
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
	return replacePauses(ctx, tx, h.ID, merged)
}
