package web

import (
	"cmp"
	"errors"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) listHobbies(r *request.Request) error {
	hobbies, err := s.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	if err != nil {
		return err
	}
	return r.Page(views.HobbiesPage(r.View, hobbies))
}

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
	if f, refused := errors.AsType[*fault.Error](err); refused && f.Field == "name" && f.Message == "error.required" && r.Value("category") == "" {
		err = fault.Field("name", "hobby.unnamed")
	}
	if err != nil {
		return r.Redraw(err, s.newHobby)
	}
	return r.Done(views.HobbyPath(id))
}

func hobbyChange(r *request.Request) hobby.Change {
	return hobby.Change{
		Name: r.Text("name"), Purpose: r.Text("purpose"),
		Minutes: r.NumberOrZero("minutes"), PerWeek: r.Number("per_week"), GoalDays: r.NumberOrZero("goal_days"),
		Category: request.Choice[hobby.Category](r, "category"),
		Colour:   request.Choice[hobby.Colour](r, "colour"),
		Audience: request.Choice[hobby.Audience](r, "audience"),
	}
}

func (s *Server) deleteHobby(r *request.Request) error {
	if err := s.Records.DeleteHobby(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	// The summary drew on the records that have just gone.
	if err := s.Coach.Forget(r.Context(), r.Viewer.ID, []int64{r.ID()}); err != nil {
		s.Log.WarnContext(r.Context(), "a deleted hobby's keys are left to expire", "error", err)
	}
	return r.Tell("notice.hobby_deleted", "/")
}

func (s *Server) moveHobby(r *request.Request) error {
	place := r.NumberOrZero("position")
	if err := r.Err(); err != nil {
		return err
	}
	if err := s.Hobbies.Move(r.Context(), r.Viewer, r.ID(), *cmp.Or(place, new(1))); err != nil {
		return err
	}
	return r.Done("/hobbies")
}
