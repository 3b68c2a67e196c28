package archive

import (
	"cmp"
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
	InFile      string // the name before the person changed it; only in a Preview
	Days        int    // in the file
	Dates       day.List
	Rhythm      hobby.Rhythm
	Unit        string
	First, Last day.Date
	Merges      string // the name of the account's hobby that it joins, if any
	Joins       bool   // An earlier hobby of the file has been given the same name.
	OtherUnit   string // the unit of the hobby that it joins, if that is another. Its amounts then go into the notes,
	Converted   bool   // unless both are lengths.
	Kept        int    // days on which that hobby keeps the record that it has
	Paused      int    // days that become pauses of that hobby
	Future      int    // days that have not come yet, and are left out
	Archived    bool   // it arrives so
	PastLimit   bool   // it arrives archived only because the account has enough active hobbies
	NoRoom      bool   // it is left out, as the account has all the hobbies that it can hold

	into     hobby.Hobby // with an ID of 0 if it is new
	recorded []day.Date  // the days that into has
}

// Adds returns how many records the hobby brings.
func (p Planned) Adds() int {
	if p.NoRoom {
		return 0
	}
	return p.Days - p.Kept - p.Future
}

// Outline is a Plan without an account: what the file holds.
func (s *Source) Outline() Plan {
	plan := Plan{Hobbies: make([]Planned, len(s.Hobbies))}
	for i, h := range s.Hobbies {
		plan.Hobbies[i] = Planned{Name: h.Name, Days: len(h.Records), Archived: h.Archived, Unit: h.Unit, Rhythm: h.Targets[len(h.Targets)-1].Rhythm}
		for _, r := range h.Records {
			plan.Hobbies[i].Dates = append(plan.Hobbies[i].Dates, r.Day)
		}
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
	return s.plan(ctx, s.db, viewer, source, all)
}

func (s *Service) plan(ctx context.Context, db postgres.DB, viewer account.Viewer, source *Source, all []hobby.Hobby) (plan Plan, err error) {
	plan = source.Outline()
	plan.Settings = source.own() && len(all) == 0
	byName, room, activeRoom := map[string]hobby.Hobby{}, hobby.MaxInAll-len(all), hobby.MaxActive
	for _, h := range all {
		if byName[text.Key(h.Name)] = h; !h.Archived {
			activeRoom--
		}
	}
	last, units := s.lastDay(viewer, source), map[string]string{}
	for i, h := range source.Hobbies {
		p := &plan.Hobbies[i]
		key := text.Key(h.Name)
		_, p.Joins = units[key]
		p.into = byName[key]
		if units[key] = cmp.Or(p.into.Unit, units[key], h.Unit); differ(h.Unit, units[key]) {
			p.OtherUnit, p.Converted = units[key], amount.Between(h.Unit, units[key]) != 0
		}
		switch {
		case p.into.ID != 0:
			p.Merges, p.Archived = p.into.Name, p.into.Archived
			if p.recorded, err = selectRecordedDays(ctx, db, p.into.ID); err != nil {
				return plan, err
			}
			p.countPauses(h.Pauses)
		case p.Joins:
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

func (p *Planned) countPauses(pauses []day.Range) {
	for _, pause := range around(pauses, p.recorded) {
		if !slices.ContainsFunc(p.into.Pauses, func(had day.Range) bool { return had.Has(pause.First) && had.Has(pause.Last) }) {
			p.Paused += int(pause.Last-pause.First) + 1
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
