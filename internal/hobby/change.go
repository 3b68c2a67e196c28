package hobby

import (
	"cmp"
	"strconv"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Change is new values for a hobby. A nil field stays as it was, or takes its default.
type Change struct {
	Name         *string
	Category     *Category
	Colour       *Colour
	Character    *Character // empty for the category's own
	Level        *Level
	Purpose      *string
	Minutes      *int
	Rhythm       *Rhythm
	GoalDays     *int
	Audience     *Audience
	Unit         *string
	WeeklyAmount *amount.Amount
}

// Check tidies the text and refuses what is out of bounds.
func (c Change) Check() error {
	return cmp.Or(
		text.Line("name", c.Name, MaxName),
		text.Required("name", c.Name),
		fault.OneOf("category", c.Category, Categories),
		fault.OneOf("colour", c.Colour, Colours),
		fault.OneOf("character", c.Character, append([]Character{""}, Characters...)),
		fault.OneOf("level", c.Level, append([]Level{""}, Levels...)),
		text.Line("purpose", c.Purpose, MaxPurpose),
		fault.Range("minutes", c.Minutes, 0, MaxMinutes),
		c.Rhythm.Check(),
		fault.Range("goal_days", c.GoalDays, 0, MaxGoal),
		fault.OneOf("audience", c.Audience, Audiences),
		text.Line("unit", c.Unit, MaxUnit),
		amount.Check("weekly_amount", c.WeeklyAmount),
	)
}

// Fields returns a hobby as its form shows it.
func (h Hobby) Fields() edit.Fields {
	return edit.Fields{
		"name": h.Name, "category": string(h.Category), "colour": string(h.Colour), "purpose": h.Purpose, "audience": string(h.Audience),
		"minutes": strconv.Itoa(h.Minutes), "rhythm": h.Rhythm().String(), "goal_days": strconv.Itoa(h.GoalDays),
		"unit": h.Unit, "weekly_amount": h.WeeklyAmount.String(), "character": string(h.Picked), "level": string(h.Level),
	}
}

// since returns what the person changed in a checked form.
func (c Change) since(m *edit.Merge) Change {
	return Change{
		Name: edit.Field(m, "name", c.Name), Category: edit.Field(m, "category", c.Category), Colour: edit.Field(m, "colour", c.Colour),
		Purpose: edit.Field(m, "purpose", c.Purpose), Minutes: edit.Field(m, "minutes", c.Minutes), Rhythm: edit.Field(m, "rhythm", c.Rhythm),
		GoalDays: edit.Field(m, "goal_days", c.GoalDays), Audience: edit.Field(m, "audience", c.Audience),
		Unit: edit.Field(m, "unit", c.Unit), WeeklyAmount: edit.Field(m, "weekly_amount", c.WeeklyAmount),
		Character: edit.Field(m, "character", c.Character), Level: edit.Field(m, "level", c.Level),
	}
}

// settings is the part of a hobby that a Change sets.
type settings struct {
	name, purpose, unit string
	category            Category
	colour              Colour
	character           Character
	level               Level
	audience            Audience
	minutes, goalDays   int
	rhythm              Rhythm
	weeklyAmount        amount.Amount
}

func (h Hobby) settings() settings {
	return settings{h.Name, h.Purpose, h.Unit, h.Category, h.Colour, h.Picked, h.Level, h.Audience, h.Minutes, h.GoalDays, h.Rhythm(), h.WeeklyAmount}
}

func (s settings) with(c Change) settings {
	set(&s.name, c.Name)
	set(&s.purpose, c.Purpose)
	set(&s.category, c.Category)
	set(&s.colour, c.Colour)
	set(&s.character, c.Character)
	set(&s.level, c.Level)
	set(&s.audience, c.Audience)
	set(&s.minutes, c.Minutes)
	set(&s.rhythm, c.Rhythm)
	set(&s.unit, c.Unit)
	set(&s.weeklyAmount, c.WeeklyAmount)
	set(&s.goalDays, c.GoalDays)
	return s
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
