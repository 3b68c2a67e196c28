package web

import (
	"errors"
	"net/http"
	"time"

	"pastime/internal/platform/fault"
	"pastime/views"
	"pastime/web/request"
)

// coachPatience is the model's time-out, and time to store what it said.
func (s *Server) coachPatience() time.Duration { return s.Config.AITimeout + 30*time.Second }

func (s *Server) suggest(r *request.Request) error {
	_, err := s.Coach.Suggest(r.Context(), r.Viewer, r.ID(), r.Value("once"))
	if f, refused := errors.AsType[*fault.Error](err); refused && f.Kind != fault.NotFound && !r.Partial() {
		r.Fail(f)
		r.Form.Fault = f
		return s.showHobby(r)
	} else if err != nil {
		return err
	}
	return s.ideasChanged(r)
}

func (s *Server) addIdea(r *request.Request) error {
	if err := s.Coach.Add(r.Context(), r.Viewer, r.ID(), r.IDParam("idea")); err != nil {
		return err
	}
	return s.ideasChanged(r)
}

func (s *Server) ideasChanged(r *request.Request) error {
	if !r.Targets(views.IdeasID) {
		return r.Done(views.HobbyPath(r.ID()))
	}
	ideas, err := s.ideas(r)
	if err != nil {
		return err
	}
	_, err = s.Records.On(r.Context(), r.Viewer, r.ID(), r.View.Today)
	if ideas.Recorded = err == nil; err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	activities, err := s.Hobbies.Activities(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Fragment(views.IdeasChanged(r.View, r.ID(), ideas, activities))
}

func (s *Server) ideas(r *request.Request) (ideas views.Ideas, err error) {
	ideas.Model = s.Coach.Model()
	if ideas.Today, err = s.Coach.Today(r.Context(), r.Viewer, r.ID()); err != nil || !s.Coach.HasModel() {
		return ideas, err
	}
	ideas.SendsNotes, err = s.Coach.SendsNotes(r.Context(), r.Viewer)
	return ideas, err
}

// summary is a fragment, so that no page waits for a model. A browser without JavaScript opens it as a page.
func (s *Server) summary(r *request.Request) error {
	summary, err := s.Coach.Summary(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if r.Value("page") != "" {
		return r.Page(views.SummaryPage(r.View, r.ID(), summary))
	}
	return r.Fragment(views.Summary(r.View, summary))
}

func (s *Server) sendNotes(r *request.Request) error {
	if err := s.Coach.SetSendsNotes(r.Context(), r.Viewer, r.Method() == http.MethodPut); err != nil {
		return err
	}
	return r.Tell("notice.saved", "/")
}
