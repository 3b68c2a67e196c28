package hobby

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/rediskey"
)

// Badge says how many of today's hobbies are recorded. Archived and paused ones do not count.
type Badge struct{ Done, Total int }

// Each of a day's flags is 1 while its hobby is open, and this once it is recorded.
const flagDone = 2

// Badge reads the viewer's today flags, with no SQL when Redis is warm.
func (s *Service) Badge(ctx context.Context, viewer account.Viewer) (Badge, error) {
	flags, err := s.flags.Read(ctx, flagsOwner(viewer, viewer.Calendar().Today(s.now())), MaxActive)
	badge := Badge{Total: len(flags)}
	for _, flag := range flags {
		if flag == flagDone {
			badge.Done++
		}
	}
	return badge, err
}

// BadgeAhead is Badge's read, for mirror.ReadAhead.
func (s *Service) BadgeAhead(viewer account.Viewer) mirror.Read {
	return s.flags.Ahead(flagsOwner(viewer, viewer.Calendar().Today(s.now())), MaxActive)
}

// Changed renews the today flags after a commit to the viewer's hobbies or records.
func (s *Service) Changed(ctx context.Context, viewer account.Viewer) {
	// The days around today become today if the day turns or the viewer's zone changes.
	today := viewer.Calendar().Today(s.now())
	var owners []string
	for d := today - 2; d <= today+2; d++ {
		owners = append(owners, flagsOwner(viewer, d))
	}
	s.flags.Drop(ctx, owners...)
}

func flagsOwner(viewer account.Viewer, d day.Date) string {
	return rediskey.ID(viewer.ID) + ":" + d.String()
}

// Forget removes the mirrors of an account that is being erased, and returns its hobbies' ids.
func (s *Service) Forget(ctx context.Context, accountID int64) ([]int64, error) {
	s.Changed(ctx, account.Viewer{ID: accountID})
	s.categories.Drop(ctx, accountID)
	return selectIDs(ctx, s.db, accountID)
}
