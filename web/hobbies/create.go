package hobbies

import (
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) newHobby(r *request.Request) error {
	had, err := h.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	if err != nil {
		return err
	}
	return r.Page(view.NewHobbyPage(r.View, r.Form, len(had) == 0))
}

func (h *Handlers) createHobby(r *request.Request) error {
	change := hobbyChange(r)
	if err := r.Err(); err != nil {
		return r.Redraw(err, h.newHobby)
	}
	id, err := h.Hobbies.Create(r.Context(), r.Viewer, change)
	if err != nil {
		return r.Redraw(err, h.newHobby)
	}
	return r.Done(ui.HobbyPath(id))
}
