package archive

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Plan is what importing a source into an account would do.
type Plan struct {
	Hobbies  []Planned // one for each of the source's, in order
	Settings bool      // the account is empty, so our own archive's settings are restored
}

// Planned is what happens to one hobby.
type Planned struct {
	Name        string
	Days        int // in the file
	First, Last day.Date
	Merges      string // the name of the account's hobby that it joins, if any
	OtherUnit   string // of its amounts, if that hobby has another; they then go into the notes
	Kept        int    // days on which that hobby keeps the record that it has
	Future      int    // days that have not come yet, and are left out
	Archived    bool   // it arrives so
	PastLimit   bool   // it arrives archived only because the account has enough active hobbies
	NoRoom      bool   // it is left out, as the account has all the hobbies that it can hold

	into     hobby.Hobby // with an ID of 0 if it is new
	recorded []day.Date  // the days that into has
	skipped  bool
}

// Adds returns how many records the hobby brings.
func (p Planned) Adds() int {
	if p.NoRoom || p.skipped {
		return 0
	}
	return p.Days - p.Kept - p.Future
}

// Outline is a Plan without an account: what the file holds.
func (s *Source) Outline() Plan {
	plan := Plan{Hobbies: make([]Planned, len(s.Hobbies))}
	for i, h := range s.Hobbies {
		plan.Hobbies[i] = Planned{Name: h.Name, Days: len(h.Records), Archived: h.Archived}
		if len(h.Records) > 0 {
			plan.Hobbies[i].First, plan.Hobbies[i].Last = h.Records[0].Day, h.Records[len(h.Records)-1].Day
		}
	}
	return plan
}

// Plan says what Import would do, and changes nothing.
func (s *Service) Plan(ctx context.Context, viewer account.Viewer, source *Source) (_ Plan, err error) {
	defer fault.Wrap(&err, "plan an import")
	all, err := s.hobbies.Of(ctx, viewer, viewer.ID)
	if err != nil {
		return Plan{}, err
	}
	return s.plan(ctx, s.db, viewer, source, all, nil)
}

func (s *Service) plan(ctx context.Context, db postgres.DB, viewer account.Viewer, source *Source, all []hobby.Hobby, skip []int) (plan Plan, err error) {
	plan = source.Outline()
	plan.Settings = source.own() && len(all) == 0
	byName, room, activeRoom := map[string]hobby.Hobby{}, hobby.MaxInAll-len(all), hobby.MaxActive
	for _, h := range all {
		if byName[text.Key(h.Name)] = h; !h.Archived {
			activeRoom--
		}
	}
	last := s.lastDay(viewer, source)
	for i, h := range source.Hobbies {
		p := &plan.Hobbies[i]
		p.into, p.skipped = byName[text.Key(h.Name)], slices.Contains(skip, i)
		switch {
		case p.skipped:
		case p.into.ID != 0:
			p.Merges, p.Archived = p.into.Name, p.into.Archived
			if p.into.Unit != "" && !amount.SameUnit(p.into.Unit, h.Unit) {
				p.OtherUnit = h.Unit
			}
			if p.recorded, err = selectRecordedDays(ctx, db, p.into.ID); err != nil {
				return plan, err
			}
		case room <= 0:
			p.NoRoom = true
		case !h.Archived && activeRoom <= 0:
			room, p.Archived, p.PastLimit = room-1, true, true
		case !h.Archived:
			room, activeRoom = room-1, activeRoom-1
		default:
			room--
		}
		p.count(h.Records, last)
	}
	return plan, nil
}

func (p *Planned) count(records []Record, last day.Date) {
	for _, r := range records {
		if _, has := slices.BinarySearch(p.recorded, r.Day); has {
			p.Kept++
		} else if r.Day > last {
			p.Future++
		}
	}
}

// lastDay is the latest that can be imported. Our own archive may come from a zone that is up to two dates ahead.
func (s *Service) lastDay(viewer account.Viewer, source *Source) day.Date {
	today := viewer.Calendar().Today(s.now())
	if source.own() {
		return today + 2
	}
	return today
}
