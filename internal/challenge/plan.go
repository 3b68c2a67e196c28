package challenge

import (
	"cmp"
	"context"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Plan is a challenge as its organisers set it, with the prompts that are still to come.
type Plan struct {
	ID, ClubID int64
	Name       string
	day.Range
	Measure Measure
	Goal    amount.Amount
	Unit    string
	Prompts []string
}

// Fields returns a plan as its form shows it.
func (p Plan) Fields() edit.Fields {
	return edit.Fields{
		"name": p.Name, "first": p.First.String(), "last": p.Last.String(), "measure": string(p.Measure), "goal": p.Goal.String(),
		"unit": p.Unit, "prompts": writePrompts(p.Prompts),
	}
}

// Change is new values for a plan. A nil field stays as it was, or takes its default.
type Change struct {
	Name        *string
	First, Last *day.Date
	Measure     *Measure
	Goal        *amount.Amount
	Unit        *string
	Prompts     *string // as a person pasted them
	Version     edit.Version
	Once        string // the key that the form of a new one was drawn with, if any
}

// tidy refuses a field that is at fault by itself, and spells the prompts as Fields does.
func (c *Change) tidy() error {
	if err := cmp.Or(
		text.Line("name", c.Name, MaxName),
		text.Required("name", c.Name),
		fault.OneOf("measure", c.Measure, Measures),
		amount.Check("goal", c.Goal),
		text.Line("unit", c.Unit, hobby.MaxUnit),
	); err != nil || c.Prompts == nil {
		return err
	}
	prompts, err := readPrompts(*c.Prompts)
	c.Prompts = new(writePrompts(prompts))
	return err
}

// since returns what the person changed in a tidy form.
func (c Change) since(m *edit.Merge) Change {
	return Change{
		Name: edit.Field(m, "name", c.Name), First: edit.Field(m, "first", c.First), Last: edit.Field(m, "last", c.Last),
		Measure: edit.Field(m, "measure", c.Measure), Goal: edit.Field(m, "goal", c.Goal), Unit: edit.Field(m, "unit", c.Unit),
		Prompts: edit.Field(m, "prompts", c.Prompts),
	}
}

// with returns a plan with a tidy change, unless its fields do not go together.
func (p Plan) with(c Change) (_ Plan, err error) {
	p.Name, p.First, p.Last = *cmp.Or(c.Name, &p.Name), *cmp.Or(c.First, &p.First), *cmp.Or(c.Last, &p.Last)
	p.Measure, p.Goal, p.Unit = *cmp.Or(c.Measure, &p.Measure), *cmp.Or(c.Goal, &p.Goal), *cmp.Or(c.Unit, &p.Unit)
	if p.Measure != Amount {
		p.Unit = ""
	}
	if c.Prompts != nil {
		p.Prompts, err = readPrompts(*c.Prompts)
	}
	switch {
	case p.First < record.Earliest:
		err = fault.Limit("first", "record.too_early", record.Earliest.Year())
	case p.Last < p.First:
		err = fault.Field("last", "pause.backwards")
	case p.Len() > MaxDays:
		err = fault.Limit("last", "challenge.too_long", MaxDays)
	case p.Measure == Amount && p.Unit == "":
		err = fault.Field("unit", "challenge.needs_unit")
	case p.Measure != Amount && p.Goal%amount.One != 0:
		err = fault.Field("goal", "error.not_a_number")
	case len(p.Prompts) > p.Len():
		err = &fault.Error{Kind: fault.Invalid, Field: "prompts", Message: "challenge.too_many_prompts", Limit: p.Len(), Mentions: fault.Mentions{N: len(p.Prompts)}}
	}
	return p, err
}

// Plan returns a challenge of a club that the viewer organises.
func (s *Service) Plan(ctx context.Context, viewer account.Viewer, id int64) (_ Plan, err error) {
	defer fault.Wrap(&err, "read a challenge's plan")
	return selectPlan(ctx, s.db, viewer.ID, id)
}

// Create starts a challenge in a club that the viewer organises, tells its members, and returns its id.
// The same form again returns the same challenge.
func (s *Service) Create(ctx context.Context, viewer account.Viewer, clubID int64, c Change) (id int64, err error) {
	defer fault.Wrap(&err, "create a challenge")
	err = s.clubs.Organise(ctx, viewer, clubID, func(tx *postgres.Tx, _ club.Club) error {
		c.Name = cmp.Or(c.Name, new(""))
		switch err := c.tidy(); {
		case err != nil:
			return err
		case c.First == nil:
			return fault.Field("first", "error.not_a_date")
		case c.Last == nil:
			return fault.Field("last", "error.not_a_date")
		}
		p, err := Plan{ClubID: clubID, Measure: Days}.with(c)
		if err == nil {
			id, err = once.Creation(viewer.ID, "challenge", c.Once, fmt.Sprint(p)).Do(ctx, tx, viewer.ID, s.now(), func() (int64, error) {
				return s.insert(ctx, tx, viewer, p)
			})
		}
		return err
	})
	return id, err
}

func (s *Service) insert(ctx context.Context, tx *postgres.Tx, viewer account.Viewer, p Plan) (_ int64, err error) {
	if err := requireRoom(ctx, tx, p, s.today(viewer)); err != nil {
		return 0, err
	}
	if p.ID, err = insertPlan(ctx, tx, p); err != nil {
		return 0, err
	}
	if err := tallyAll(ctx, tx, p); err != nil || p.Last < s.today(viewer) { // One that is over already is no news.
		return p.ID, err
	}
	return p.ID, s.notifications.AnnounceToClub(ctx, tx, notification.Event{Club: p.ClubID, Reason: notification.Started, Actor: viewer.ID, Challenge: p.ID})
}

func requireRoom(ctx context.Context, db postgres.DB, p Plan, today day.Date) error {
	others, err := countOfClub(ctx, db, p, today)
	switch {
	case others.InAll >= MaxInAll:
		return fault.Limit("", "challenge.too_many", MaxInAll)
	case others.Ahead >= MaxAhead && p.Last >= today:
		return fault.Limit("", "challenge.too_many_ahead", MaxAhead)
	}
	return err
}

// Update changes a challenge of a club that the viewer organises. Once it has given cards, its days stay.
func (s *Service) Update(ctx context.Context, viewer account.Viewer, id int64, c Change) (err error) {
	defer fault.Wrap(&err, "edit a challenge")
	return s.withPlan(ctx, viewer, id, func(tx *postgres.Tx, was Plan) error {
		if err := c.tidy(); err != nil {
			return err
		}
		changed, err := edit.Apply(ctx, tx, edit.Form{Version: c.Version, Account: viewer.ID, SentAt: s.now()}, was.Fields(), c.since)
		if err != nil {
			return err
		}
		p, err := was.with(changed)
		if err = cmp.Or(err, requireRoom(ctx, tx, p, s.today(viewer))); err != nil {
			return err
		}
		if today := s.today(viewer); was.Last >= today && p.Last < today { // A slip in the date would give the cards, for good.
			return fault.Field("last", "challenge.ends_in_the_past")
		}
		if p.Range != was.Range && was.Last < s.today(viewer) {
			if given, err := hasCards(ctx, tx, id); err != nil || given {
				return cmp.Or(err, fault.Field("first", "challenge.days_are_final"))
			}
		}
		if err := updatePlan(ctx, tx, p); err != nil {
			return err
		}
		return tallyAll(ctx, tx, p)
	})
}

// Delete removes a challenge of a club that the viewer organises, and returns the club's id.
// If it is over, its cards stay. Deleting it again gives the same answer.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (clubID int64, err error) {
	defer fault.Wrap(&err, "delete a challenge")
	key := once.Deletion(viewer.ID, "challenge", id)
	err = s.withPlan(ctx, viewer, id, func(tx *postgres.Tx, p Plan) error {
		if err := deleteChallenge(ctx, tx, id, p.Last < s.today(viewer)); err != nil {
			return err
		}
		if err := s.clubs.Changed(ctx, tx, p.ClubID); err != nil {
			return err
		}
		return key.Use(ctx, tx, viewer.ID, p.ClubID, s.now())
	})
	if fault.UnlessGone(err) != nil {
		return 0, err
	}
	return key.Result(ctx, s.db, s.now())
}

// withPlan runs a change to a challenge while its club is held.
func (s *Service) withPlan(ctx context.Context, viewer account.Viewer, id int64, change func(*postgres.Tx, Plan) error) error {
	p, err := selectPlan(ctx, s.db, viewer.ID, id)
	if err != nil {
		return err
	}
	return s.clubs.Organise(ctx, viewer, p.ClubID, func(tx *postgres.Tx, _ club.Club) error {
		held, err := selectPlan(ctx, tx, viewer.ID, id)
		if err != nil {
			return err
		}
		return change(tx, held)
	})
}
