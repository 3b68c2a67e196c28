package hobbies

import (
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) editHobby(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	shared, err := h.Records.Shared(r.Context(), r.Viewer, found.ID)
	if err != nil {
		return err
	}
	return r.Page(view.EditHobbyPage(r.View, found, shared, r.Form))
}

// changeHobby adds to an edit all else that the form holds. The page is one form, so each of its buttons saves all that is on it.
func (h *Handlers) changeHobby(r *request.Request, e hobby.Edit, notice, then string) error {
	e.Change, e.Version, e.NarrowRecords = hobbyChange(r), r.Version(), r.Value("narrow_records") != ""
	e.UnitChange, e.Clubs = unitChange(r), clubChoice(r)
	if offered, dates := r.Value("offered_pause"), r.Value("first")+"/"+r.Value("last"); offered != "" && dates != offered && dates != "/" {
		e.Pause = pauseDays(r)
	}
	err := r.Err()
	if err == nil {
		err = h.Hobbies.Update(r.Context(), r.Viewer, r.ID(), e)
	}
	if err != nil {
		return r.Redraw(err, h.editHobby)
	}
	return r.Tell(notice, then)
}

func pauseDays(r *request.Request) *day.Range {
	return &day.Range{First: r.Date("first"), Last: r.Date("last")}
}

func (h *Handlers) updateHobby(r *request.Request) error {
	return h.changeHobby(r, hobby.Edit{}, "notice.saved", ui.HobbyPath(r.ID()))
}

func (h *Handlers) pause(r *request.Request) error {
	return h.changeHobby(r, hobby.Edit{Pause: pauseDays(r)}, "notice.paused", ui.HobbyPath(r.ID()))
}

func (h *Handlers) unpause(r *request.Request) error {
	d, err := r.DayParam()
	if err != nil {
		return err
	}
	return h.changeHobby(r, hobby.Edit{Unpause: &d}, "notice.unpaused", ui.HobbyPath(r.ID()))
}

func (h *Handlers) resume(r *request.Request) error {
	return h.changeHobby(r, hobby.Edit{Resume: true}, "notice.resumed", ui.HobbyPath(r.ID()))
}

func (h *Handlers) archiveHobby(r *request.Request) error {
	return h.changeHobby(r, hobby.Edit{Archived: new(true)}, "notice.hobby_archived", "/hobbies")
}

func (h *Handlers) restoreHobby(r *request.Request) error {
	return h.changeHobby(r, hobby.Edit{Archived: new(false)}, "notice.hobby_restored", ui.HobbyPath(r.ID()))
}

func (h *Handlers) deleteHobby(r *request.Request) error {
	if err := h.Hobbies.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.hobby_deleted", "/")
}
