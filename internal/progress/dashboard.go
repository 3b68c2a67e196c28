package progress

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
)

// reviewDays is for how many days the dashboard offers the review of a month or a year that has ended.
const reviewDays = 7

// Dashboard is a person's day.
type Dashboard struct {
	Tiles    []Tile            // of their active hobbies
	Lately   [][]record.Record // of each tile, from six days ago, without their notes
	Memories []Memory          // from a year ago today
	Reviews  []day.Range       // the month and the year that have just ended, if they have records
}

// Memory is an old record.
type Memory struct {
	RecordID  int64
	Sticker   record.Sticker
	Text      string // the start of its note, or else its activity
	Hobby     string
	Colour    hobby.Colour
	Character hobby.Character
}

// Dashboard reads the viewer's day, in one statement.
func (s *Service) Dashboard(ctx context.Context, viewer account.Viewer) (d Dashboard, err error) {
	defer fault.Wrap(&err, "read a dashboard")
	today := viewer.Calendar().Today(s.now())
	ended := slices.DeleteFunc([]day.Range{day.MonthOf(today - reviewDays), day.YearOf(today - reviewDays)}, func(r day.Range) bool { return r.Last >= today })
	found, err := selectOwn(ctx, s.db.Batched(), viewer, today, which{archived: len(ended) > 0})
	d.Tiles = make([]Tile, 0, len(found))
	for _, own := range found {
		if own.memory != nil {
			own.memory.Hobby, own.memory.Colour, own.memory.Character = own.hobby.Name, own.hobby.Colour, own.hobby.Character()
			d.Memories = append(d.Memories, *own.memory)
		}
		if !own.hobby.Archived {
			d.Tiles, d.Lately = append(d.Tiles, own.tile(viewer, today)), append(d.Lately, own.lately)
		}
	}
	for _, period := range ended {
		if slices.ContainsFunc(found, func(own ownHobby) bool { return len(own.days.Between(period.First, period.Last)) > 0 }) {
			d.Reviews = append(d.Reviews, period)
		}
	}
	return d, err
}
