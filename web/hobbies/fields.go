package hobbies

import (
	"cmp"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

func hobbyChange(r *request.Request) hobby.Change {
	return hobby.Change{
		Name: r.Text("name"), Purpose: r.Text("purpose"), Unit: r.Text("unit"),
		Minutes: r.NumberOrZero("minutes"), Rhythm: rhythm(r), GoalDays: r.NumberOrZero("goal_days"),
		Category:  request.Choice[hobby.Category](r, "category"),
		Colour:    request.Choice[hobby.Colour](r, "colour"),
		Character: (*hobby.Character)(r.Text("character")), Level: (*hobby.Level)(r.Text("level")),
		Audience: request.Choice[hobby.Audience](r, "audience"),
		WeeklyAmount: request.Read(r, "weekly_amount", func(typed string) (amount.Amount, error) {
			return amount.Parse("weekly_amount", typed, strings.TrimSpace(r.Value("unit")))
		}),
	}
}

// rhythm reads the field that "repeat" names. A page sends all three; a program need send only one, and no "repeat".
func rhythm(r *request.Request) *hobby.Rhythm {
	repeat := r.Value("repeat")
	if repeat == "" {
		repeat = impliedRepeat(r)
	}
	switch repeat {
	case "":
		return nil
	case "per_week":
		return &hobby.Rhythm{PerWeek: *cmp.Or(r.Number("per_week"), new(0))}
	case "weekdays":
		chosen, err := hobby.ParseWeekdays(r.Form.Values["weekdays"])
		r.Refuse(err)
		return &hobby.Rhythm{Weekdays: chosen}
	case "per_month":
		n := cmp.Or(r.Number("per_month"), new(0))
		r.Refuse(fault.Range("per_month", n, 1, hobby.MaxPerMonth))
		return &hobby.Rhythm{PerMonth: *n}
	}
	r.Refuse(fault.Field("repeat", "error.not_a_choice"))
	return nil
}

func impliedRepeat(r *request.Request) string {
	filled := func(name string) bool { return strings.TrimSpace(strings.Join(r.Form.Values[name], "")) != "" }
	switch {
	case filled("weekdays") && filled("per_month"):
		r.Refuse(fault.Field("per_month", "rhythm.several"))
	case filled("per_month"):
		return "per_month"
	case filled("per_week") && !filled("weekdays"):
		return "per_week"
	case r.Form.Values.Has("weekdays"):
		return "weekdays"
	}
	return ""
}

// unitChange drops an answer that was given about another unit than the form now has, so that the question is asked again.
func unitChange(r *request.Request) hobby.UnitChange {
	if asked := r.Text("unit_asked"); asked != nil && !amount.SameUnit(*asked, strings.TrimSpace(r.Value("unit"))) {
		r.Form.Values.Del("unit_change")
		r.Form.Values.Del("unit_factor")
	}
	if r.Value("unit_change") != "convert" {
		return hobby.UnitChange{Rename: r.Value("unit_change") == "rename"}
	}
	factor, err := amount.ParseFactor("unit_factor", r.Value("unit_factor"))
	r.Refuse(err)
	return hobby.UnitChange{Factor: factor}
}

// clubChoice keeps a hobby's clubs if its form showed them. The narrowest audience is then not called "Only me".
func clubChoice(r *request.Request) hobby.ClubChoice {
	switch {
	case r.Value("leave_clubs") != "":
		return hobby.LeaveClubs
	case r.Value("linked") != "":
		return hobby.KeepClubs
	}
	return 0
}
