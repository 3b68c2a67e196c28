package hobbies

import (
	"errors"
	"net/http"

	"pastime/internal/platform/fault"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) suggest(r *request.Request) error {
	err := h.IdeaTurns.take(r, h.Coach.HasModel())
	if err == nil {
		_, err = h.Coach.Suggest(r.Context(), r.Viewer, r.ID(), r.Value("once"))
	}
	if f, refused := errors.AsType[*fault.Error](err); refused && f.Kind != fault.NotFound && !r.Partial() {
		r.Fail(f)
		r.Form.Fault = f
		return h.showHobby(r)
	} else if err != nil {
		return err
	}
	return h.showIdeas(r)
}

func (h *Handlers) addIdea(r *request.Request) error {
	if err := h.Coach.Add(r.Context(), r.Viewer, r.ID(), r.IDParam("idea")); err != nil {
		return err
	}
	return h.showIdeas(r)
}

func (h *Handlers) declineIdea(r *request.Request) error {
	if err := h.Coach.Decline(r.Context(), r.Viewer, r.ID(), r.IDParam("idea")); err != nil {
		return err
	}
	return h.showIdeas(r)
}

func (h *Handlers) showIdeas(r *request.Request) error {
	if !r.Targets(ui.IdeasID) {
		return r.Done(ui.HobbyPath(r.ID()))
	}
	ideas, err := h.ideas(r)
	if err != nil {
		return err
	}
	_, err = h.Records.On(r.Context(), r.Viewer, r.ID(), r.View.Today)
	if ideas.Recorded = err == nil; err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	activities, err := h.Hobbies.Activities(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Fragment(view.IdeasChanged(r.View, r.ID(), ideas, activities))
}

func (h *Handlers) ideas(r *request.Request) (ideas view.Ideas, err error) {
	ideas.Model = h.Coach.Model()
	if ideas.Today, err = h.Coach.Today(r.Context(), r.Viewer, r.ID()); err != nil || !h.Coach.HasModel() {
		return ideas, err
	}
	ideas.SendsNotes, err = h.Coach.SendsNotes(r.Context(), r.Viewer)
	return ideas, err
}

func (h *Handlers) sendNotes(r *request.Request) error {
	if err := h.Coach.SetSendsNotes(r.Context(), r.Viewer, r.Method() == http.MethodPut); err != nil {
		return err
	}
	return r.Tell("notice.saved", "/")
}
