// Package hobby owns people's hobbies, with their rhythms, pauses, activities and timers.
package hobby

import (
	"slices"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
)

// Limits.
const (
	MaxName    = 60
	MaxPurpose = 200
	MaxUnit    = 20
	MaxMinutes = 24 * 60
	MaxGoal    = 10_000
	MaxActive  = 50
	MaxInAll   = 500
)

// DefaultGoal is what a new hobby has unless its owner chooses otherwise.
const DefaultGoal = 66

// Audience says who may see a hobby or a record.
type Audience string

// The audiences.
const (
	Private Audience = "private"
	Friends Audience = "friends"
	Public  Audience = "public"
)

// Audiences lists them from the narrowest.
var Audiences = []Audience{Private, Friends, Public}

// Narrower reports whether a admits fewer people than b.
func (a Audience) Narrower(b Audience) bool {
	return slices.Index(Audiences, a) < slices.Index(Audiences, b)
}

// Category groups hobbies across people and languages.
type Category string

// Other is the category of a hobby that fits none of the rest.
const Other Category = "other"

// Categories lists them in the order in which they are offered.
var Categories = []Category{
	"music", "reading", "drawing", "writing", "exercise", "outdoors",
	"cooking", "crafts", "photography", "gardening", "languages", "games", Other,
}

// Level is how far along its owner says that they are.
type Level string

// The levels.
const (
	Beginner    Level = "new"
	Practised   Level = "practised"
	Experienced Level = "experienced"
)

// Levels lists them from the lowest.
var Levels = []Level{Beginner, Practised, Experienced}

// Hobby is something that a person means to keep doing.
type Hobby struct {
	ID           int64
	AccountID    int64
	Name         string
	Category     Category
	Colour       Colour
	Picked       Character // empty for the category's own
	Level        Level     // empty if not said
	Purpose      string
	Minutes      int           // the usual length of a session; 0 if not said
	GoalDays     int           // 0 if open-ended
	Unit         string        // of its amounts; may be empty
	WeeklyAmount amount.Amount // to aim for; 0 if there is none
	Audience     Audience
	Clubs        Clubs // that its new records are shared with
	Archived     bool
	Targets      []Target    // oldest first; never empty
	Pauses       []day.Range // oldest first; none overlap
	PastGoals    []PastGoal  // oldest first
	Past                     // of its owner
}

// PausedOn reports whether a pause covers a date.
func (h Hobby) PausedOn(d day.Date) bool {
	i, _ := slices.BinarySearchFunc(h.Pauses, d, func(p day.Range, d day.Date) int { return int(p.Last - d) })
	return i < len(h.Pauses) && h.Pauses[i].Has(d)
}
