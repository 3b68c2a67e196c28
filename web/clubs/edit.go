package clubs

import (
	"pastime/internal/club"
	"pastime/internal/photo"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func newForm(r *request.Request) error { return r.Page(view.NewPage(r.View, r.Form)) }

func clubChange(r *request.Request) club.Change {
	return club.Change{
		Name: r.Text("name"), Description: r.Text("description"), Notice: r.Text("notice"), Joining: request.Choice[club.Joining](r, "joining"),
		RemovePicture: r.Value("remove_picture") != "", Version: r.Version(),
	}
}

func (h *Handlers) create(r *request.Request) error {
	id, err := h.Clubs.Create(r.Context(), r.Viewer, clubChange(r), r.Value("once"))
	if err != nil {
		return r.Redraw(err, newForm)
	}
	return r.Done(ui.ClubPath(id))
}

func (h *Handlers) editForm(r *request.Request) error {
	c, err := h.Clubs.AsOrganiser(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.EditPage(r.View, c, r.Form))
}

func (h *Handlers) update(r *request.Request) error {
	change := clubChange(r)
	for _, file := range r.Files("avatar") {
		change.Picture = &photo.Upload{ReadSeeker: file, Name: file.Name}
	}
	err := r.Err()
	if err == nil {
		err = h.Clubs.Update(r.Context(), r.Viewer, r.ID(), change)
	}
	if err != nil {
		return r.Redraw(err, h.editForm)
	}
	return r.Tell("notice.saved", ui.ClubPath(r.ID()))
}

func (h *Handlers) delete(r *request.Request) error {
	if err := h.Clubs.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.club_deleted", ui.ClubsPath)
}

func (h *Handlers) takeOut(r *request.Request) error {
	if err := h.Clubs.TakeOut(r.Context(), r.Viewer, r.ID(), r.IDParam("record")); err != nil {
		return err
	}
	return r.Tell("notice.taken_out", ui.ClubPath(r.ID())+"/feed")
}

func (h *Handlers) mute(r *request.Request) error {
	if err := h.Clubs.SetMuted(r.Context(), r.Viewer, r.ID(), puts(r)); err != nil {
		return err
	}
	return r.Tell(ui.Either(puts(r), "notice.club_muted", "notice.club_unmuted"), ui.ClubPath(r.ID()))
}
