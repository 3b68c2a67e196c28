package hobby

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/postgres"
)

// Limits on activities. A line typed past the count is still recorded, but is not offered again.
const (
	MaxActivity   = 120
	MaxActivities = 200
)

// Activity is a line that can be picked while recording.
type Activity struct {
	ID    int64
	Name  string
	Times int // how many records have it
}

// Activities returns the activities of one of the viewer's hobbies, the most done first.
func (s *Service) Activities(ctx context.Context, viewer account.Viewer, id int64) ([]Activity, error) {
	return selectActivities(ctx, s.db, viewer.ID, id)
}

// Offer adds a checked line to a held hobby's activities, unless it is there or they are full.
func Offer(ctx context.Context, db postgres.DB, h Hobby, activity string) error {
	return insertActivity(ctx, db, h.ID, activity)
}
