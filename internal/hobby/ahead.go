package hobby

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// DaysAhead is for how many days, from today, a device without signal knows what is due.
const DaysAhead = 35

// Outlook is a hobby, and what it will ask on each of the coming days if nothing more is recorded.
type Outlook struct {
	Hobby
	Recorded day.List // lately
	Days     map[day.Date]Owed
}

// Ahead returns the outlook of each of the viewer's active hobbies.
func (s *Service) Ahead(ctx context.Context, viewer account.Viewer) (all []Outlook, err error) {
	defer fault.Wrap(&err, "read the days ahead")
	today := viewer.Calendar().Today(s.now())
	hobbies, err := selectRecent(ctx, s.db.Batched(), viewer.ID, today-longestPeriod)
	for _, h := range hobbies {
		if h.Archived {
			continue
		}
		outlook := Outlook{h.Hobby, h.days, make(map[day.Date]Owed, DaysAhead)}
		for d := today; d < today+DaysAhead; d++ {
			outlook.Days[d] = h.Owed(d, h.days, h.weekStart)
		}
		all = append(all, outlook)
	}
	return all, err
}
