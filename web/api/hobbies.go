package api

import (
	"cmp"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

type weekday string

// Hobby has exactly one of the three fields of a rhythm.
type Hobby struct {
	ID        int64           `json:"id"`
	Name      string          `json:"name"`
	Category  hobby.Category  `json:"category"`
	Colour    hobby.Colour    `json:"colour"`
	Character hobby.Character `json:"character"`
	Minutes   int             `json:"minutes" doc:"The usual length of a session."`
	Unit      string          `json:"unit"`
	PerWeek   int             `json:"per_week,omitempty"`
	Weekdays  []weekday       `json:"weekdays,omitempty"`
	PerMonth  int             `json:"per_month,omitempty"`
	GoalDays  int             `json:"goal_days"`
	Archived  bool            `json:"archived"`
	*OwnHobby
}

// OwnHobby is what only its owner gets.
type OwnHobby struct {
	Purpose      string         `json:"purpose" required:"false"`
	Level        hobby.Level    `json:"level" required:"false"`
	Audience     hobby.Audience `json:"audience" required:"false"`
	WeeklyAmount amount.Amount  `json:"weekly_amount" required:"false"`
	Clubs        []int64        `json:"clubs" required:"false" doc:"That its new records are shared with."`
	Pauses       []day.Range    `json:"pauses" required:"false"`
	Version      edit.Stamp     `json:"version" required:"false" doc:"Send it with a change, so that it undoes nothing that was saved since."`
}

func hobbyOf(r *request.Request, h hobby.Hobby) Hobby {
	rhythm := h.Rhythm()
	shown := Hobby{
		ID: h.ID, Name: h.Name, Category: h.Category, Colour: h.Colour, Character: h.Character(), Minutes: h.Minutes, Unit: h.Unit,
		PerWeek: rhythm.PerWeek, Weekdays: each(rhythm.Weekdays.Names(), func(name string) weekday { return weekday(name) }), PerMonth: rhythm.PerMonth,
		GoalDays: h.GoalDays, Archived: h.Archived,
	}
	if h.AccountID == r.Viewer.ID {
		shown.OwnHobby = &OwnHobby{h.Purpose, h.Level, h.Audience, h.WeeklyAmount, h.Clubs.IDs(), append([]day.Range{}, h.Pauses...), h.Fields().Stamp()}
	}
	return shown
}

// HobbyFields takes at most one of the three fields of a rhythm.
type HobbyFields struct {
	Name         *string          `json:"name,omitempty" doc:"A new hobby needs it, or a category to be named after."`
	Category     *hobby.Category  `json:"category,omitempty"`
	Colour       *hobby.Colour    `json:"colour,omitempty"`
	Character    *hobby.Character `json:"character,omitempty"`
	Level        *hobby.Level     `json:"level,omitempty"`
	Purpose      *string          `json:"purpose,omitempty"`
	Minutes      *int             `json:"minutes,omitempty"`
	Unit         *string          `json:"unit,omitempty"`
	WeeklyAmount *float64         `json:"weekly_amount,omitempty"`
	PerWeek      *int             `json:"per_week,omitempty"`
	Weekdays     []weekday        `json:"weekdays,omitempty"`
	PerMonth     *int             `json:"per_month,omitempty"`
	GoalDays     *int             `json:"goal_days,omitempty"`
	Audience     *hobby.Audience  `json:"audience,omitempty"`
}

func (f HobbyFields) change() (c hobby.Change, err error) {
	c = hobby.Change{
		Name: f.Name, Category: f.Category, Colour: f.Colour, Character: f.Character, Level: f.Level, Purpose: f.Purpose,
		Minutes: f.Minutes, Unit: f.Unit, GoalDays: f.GoalDays, Audience: f.Audience,
	}
	if f.WeeklyAmount != nil {
		c.WeeklyAmount = new(amount.Amount)
		if *c.WeeklyAmount, err = amount.Parse("weekly_amount", *typed(f.WeeklyAmount), ""); err != nil {
			return c, err
		}
	}
	c.Rhythm, err = f.rhythm()
	return c, err
}

func (f HobbyFields) rhythm() (_ *hobby.Rhythm, err error) {
	if f.PerWeek == nil && f.Weekdays == nil && f.PerMonth == nil {
		return nil, nil
	}
	rhythm := hobby.Rhythm{PerWeek: orZero(f.PerWeek), PerMonth: orZero(f.PerMonth)}
	if f.Weekdays != nil {
		rhythm.Weekdays, err = hobby.ParseWeekdays(each(f.Weekdays, func(d weekday) string { return string(d) }))
	}
	return &rhythm, cmp.Or(err, fault.Range("per_month", f.PerMonth, 1, hobby.MaxPerMonth))
}

type hobbyEdit struct {
	HobbyFields
	Archived      *bool      `json:"archived,omitempty"`
	Pause         *day.Range `json:"pause,omitempty" doc:"Days to set aside."`
	Resume        bool       `json:"resume,omitempty" doc:"Ends the pause that covers today."`
	NarrowRecords bool       `json:"narrow_records,omitempty" doc:"With a narrower audience, narrows the records that reach further."`
	UnitChange    string     `json:"unit_change,omitempty" enum:"rename,convert" doc:"What a new unit does to the amounts so far."`
	UnitFactor    *float64   `json:"unit_factor,omitempty" doc:"What they are multiplied by, to convert."`
	Version       edit.Stamp `json:"version,omitempty"`
}

func (h *Handlers) listHobbies(r *request.Request, _ *struct{}) (page[Hobby], error) {
	all, err := h.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	return page[Hobby]{Items: each(all, func(one hobby.Hobby) Hobby { return hobbyOf(r, one) })}, err
}

func (h *Handlers) getHobby(r *request.Request, in *ByID) (Hobby, error) {
	found, err := h.Hobbies.Visible(r.Context(), r.Viewer, in.ID)
	if err != nil {
		return Hobby{}, err
	}
	return hobbyOf(r, found), nil
}

func (h *Handlers) createHobby(r *request.Request, in *struct{ Body HobbyFields }) (Hobby, error) {
	change, err := in.Body.change()
	if err != nil {
		return Hobby{}, err
	}
	id, err := h.Hobbies.Create(r.Context(), r.Viewer, change)
	if err != nil {
		return Hobby{}, err
	}
	return h.getHobby(r, &ByID{id})
}

type updateHobbyInput struct {
	ByID
	Body hobbyEdit
}

func (h *Handlers) updateHobby(r *request.Request, in *updateHobbyInput) (_ Hobby, err error) {
	sent := in.Body
	e := hobby.Edit{NarrowRecords: sent.NarrowRecords, Archived: sent.Archived, Pause: sent.Pause, Resume: sent.Resume}
	if e.Version, err = sent.Version.Version(); err != nil {
		return Hobby{}, err
	}
	e.UnitChange.Rename = sent.UnitChange == "rename"
	if e.Change, err = sent.change(); err == nil && sent.UnitChange == "convert" {
		e.UnitChange.Factor, err = amount.ParseFactor("unit_factor", orZero(typed(sent.UnitFactor)))
	}
	if err == nil {
		err = h.Hobbies.Update(r.Context(), r.Viewer, in.ID, e)
	}
	if err != nil {
		return Hobby{}, err
	}
	return h.getHobby(r, &in.ByID)
}

func (h *Handlers) deleteHobby(r *request.Request, in *ByID) error {
	return h.Hobbies.Delete(r.Context(), r.Viewer, in.ID)
}
