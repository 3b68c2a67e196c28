package hobby

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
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
func (s *Service) Activities(ctx context.Context, viewer account.Viewer, id int64) (_ []Activity, err error) {
	defer fault.Wrap(&err, "list activities")
	return selectActivities(ctx, s.db, viewer.ID, id)
}

// ActivityNames is Activities without their counts, and so costs the same however long the history is. The newest is first.
func (s *Service) ActivityNames(ctx context.Context, viewer account.Viewer, id int64) (_ []string, err error) {
	defer fault.Wrap(&err, "list the names of activities")
	return postgres.Values[string](ctx, s.db, `
		SELECT a.name FROM activities a JOIN hobbies h ON h.id = a.hobby_id WHERE h.account_id = $1 AND h.id = $2 ORDER BY a.id DESC`, viewer.ID, id)
}

// Offer adds a checked line to a held hobby's activities, unless it is there or they are full.
func Offer(ctx context.Context, db postgres.DB, h Hobby, activity string) error {
	return insertActivity(ctx, db, h.ID, activity)
}

// Unoffer removes those of some activities of a held hobby that none of its records has.
func Unoffer(ctx context.Context, db postgres.DB, h Hobby, ids []int64) error {
	return postgres.Exec(ctx, db, `
		DELETE FROM activities WHERE hobby_id = $1 AND id = ANY($2) AND name NOT IN (SELECT activity FROM records WHERE hobby_id = $1)`, h.ID, ids)
}

// AddActivity adds a line to one of the viewer's hobbies. Adding it again changes nothing.
func (s *Service) AddActivity(ctx context.Context, viewer account.Viewer, id int64, name string) (err error) {
	defer fault.Wrap(&err, "add an activity")
	return s.withOne(ctx, viewer, id, func(tx *postgres.Tx, h Hobby, _ []Hobby) error {
		if err := cmp.Or(text.Line("activity", &name, MaxActivity), text.Required("activity", &name)); err != nil {
			return err
		}
		if err := Offer(ctx, tx, h, name); err != nil {
			return err
		}
		added, err := hasActivity(ctx, tx, id, name)
		if err == nil && !added {
			return fault.Limit("activity", "activity.too_many", MaxActivities)
		}
		return err
	})
}

// RemoveActivity stops offering a line. The records that have it keep it.
func (s *Service) RemoveActivity(ctx context.Context, viewer account.Viewer, id, activityID int64) (err error) {
	defer fault.Wrap(&err, "remove an activity")
	return s.withOne(ctx, viewer, id, func(tx *postgres.Tx, _ Hobby, _ []Hobby) error { return deleteActivity(ctx, tx, id, activityID) })
}
