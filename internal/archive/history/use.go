package history

import (
	"cmp"
	"slices"

	"pastime/internal/platform/text"
)

// Use is what a column of a person's own sheet is read as.
type Use string

// The uses.
const (
	AsDate     Use = "date"
	AsNames    Use = "names"         // It names the hobby of each row.
	AsHobby    Use = "hobby"         // It is a hobby, and its cells are marks or amounts.
	AsTimed    Use = "hobby-minutes" // It is a hobby, and its numbers are minutes.
	AsDone     Use = "done"
	AsNote     Use = "note"
	AsMinutes  Use = "minutes"
	AsHours    Use = "hours"
	AsAmount   Use = "amount"
	AsUnit     Use = "unit"
	AsActivity Use = "activity"
	AsSticker  Use = "sticker"
	Unused     Use = "ignore"
)

// Uses lists them in the order in which they are offered.
var Uses = []Use{AsDate, AsNames, AsHobby, AsTimed, AsDone, AsNote, AsMinutes, AsHours, AsAmount, AsUnit, AsActivity, AsSticker, Unused}

func (u Use) isHobby() bool { return u == AsHobby || u == AsTimed }

// Column is how a column was read. In a sheet on its side it is a row.
type Column struct {
	Title    string
	Use      Use
	Said     bool   // The person chose that.
	Examples string // of its cells
}

// Answer returns the answer that gives the column a use.
func (c Column) Answer(use Use) string { return about(c.Title, use) }

// show adds a table's columns to those that the person can give another use.
func (r *reading) show(columns []*column) {
	for _, c := range columns {
		known := slices.ContainsFunc(r.columns, func(other Column) bool { return text.Key(other.Title) == text.Key(c.title) })
		if !known && (c.filled > 0 || !c.untitled) && len(r.columns) < maxTitles {
			r.columns = append(r.columns, Column{Title: c.title, Use: cmp.Or(c.use, Unused), Said: c.said, Examples: c.examples()})
		}
	}
}

// askUse asks which of some uses a column has.
func (r *reading) askUse(at place, id string, c *column, uses ...Use) error {
	q := Question{Message: at.message(id, Args{Name: c.title, Value: c.examples()}), Topic: AboutColumn}
	for _, use := range uses {
		q.Choices = append(q.Choices, Choice{Value: about(c.title, use), Label: "history.use_as_" + string(use)})
	}
	return r.ask(q)
}
