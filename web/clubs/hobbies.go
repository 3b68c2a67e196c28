package clubs

import (
	"pastime/internal/platform/day"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) hobbiesForm(r *request.Request) error {
	c, err := h.Clubs.AsMember(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	own, err := h.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	if err != nil {
		return err
	}
	d, err := day.Parse(r.Value("day"))
	if err != nil {
		d = r.View.Today
	}
	return r.Page(view.HobbiesPage(r.View, c, own, d, r.Form))
}

// link goes on to a day's form, if that is what the person had set out to record.
func (h *Handlers) link(r *request.Request) (err error) {
	hobbyID := r.IDField("hobby")
	if r.Value("hobby") != "" {
		err = h.Clubs.Link(r.Context(), r.Viewer, r.ID(), hobbyID)
	} else {
		hobbyID, err = h.Clubs.LinkNew(r.Context(), r.Viewer, r.ID(), r.Value("name"))
	}
	if err != nil {
		return r.Redraw(err, h.hobbiesForm)
	}
	if d, err := day.Parse(r.Value("day")); err == nil {
		return r.Tell("notice.linked", ui.ShareDayPath(hobbyID, d, r.ID()))
	}
	return r.Tell("notice.linked", ui.ClubPath(r.ID()))
}

func (h *Handlers) unlink(r *request.Request) error {
	if err := h.Clubs.Unlink(r.Context(), r.Viewer, r.ID(), r.IDParam("hobby")); err != nil {
		return err
	}
	return r.Tell("notice.unlinked", ui.ClubPath(r.ID()))
}
