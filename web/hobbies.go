package web

import (
	"strings"

	"pastime/internal/hobby"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) newHobby(r *request.Request) error {
	return r.Page(views.NewHobbyPage(r.View, r.Form))
}

func (s *Server) createHobby(r *request.Request) error {
	change := hobbyChange(r)
	if err := r.Err(); err != nil {
		return r.Redraw(err, s.newHobby)
	}
	// A hobby with no name of its own is named after its category.
	label := "category." + r.Value("category")
	if strings.TrimSpace(r.Value("name")) == "" && r.View.Has(label) && *change.Category != hobby.Other {
		change.Name = new(r.View.T(label))
	}
	id, err := s.Hobbies.Create(r.Context(), r.Viewer, change)
	if err != nil {
		return r.Redraw(err, s.newHobby)
	}
	return r.Done(views.HobbyPath(id))
}

func hobbyChange(r *request.Request) hobby.Change {
	return hobby.Change{
		Name: r.Text("name"), Purpose: r.Text("purpose"),
		Minutes: r.NumberOrZero("minutes"), PerWeek: r.Number("per_week"), GoalDays: r.Number("goal_days"),
		Category: request.Choice[hobby.Category](r, "category"),
		Colour:   request.Choice[hobby.Colour](r, "colour"),
		Audience: request.Choice[hobby.Audience](r, "audience"),
	}
}

func (s *Server) showHobby(r *request.Request) error {
	tile, err := s.Progress.Tile(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(views.HobbyPage(r.View, tile))
}
