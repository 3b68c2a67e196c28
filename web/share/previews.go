package share

import (
	"bytes"
	"cmp"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/drawing"
	"pastime/internal/platform/fault"
	view "pastime/views/share"
	"pastime/views/ui"
	"pastime/web/request"
)

// visitor is whom every preview is read as, whoever asks for it.
var visitor account.Viewer

func (h *Handlers) recordPreview(r *request.Request) error {
	found, err := h.Cards.Get(r.Context(), visitor, r.ID())
	if err != nil || r.View.MembersOnly {
		return cmp.Or[error](err, fault.ErrNotFound)
	}
	if len(found.Photos()) == 0 {
		return stickers(r, view.Sticker{Look: ui.CardLook(found.Content), Colour: found.Colour})
	}
	file, err := h.Photos.OpenStill(r.Context(), visitor, found.Photos()[0].ID)
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "private, no-cache")
	return r.Picture(file)
}

// profilePreview shows the characters of a person's public hobbies.
func (h *Handlers) profilePreview(r *request.Request) error {
	who, err := h.Accounts.Profile(r.Context(), visitor, r.Param("username"))
	if err != nil || r.View.MembersOnly {
		return cmp.Or[error](err, fault.ErrNotFound)
	}
	hobbies, err := h.Hobbies.Of(r.Context(), visitor, who.ID)
	if err != nil {
		return err
	}
	if len(hobbies) == 0 {
		hobbies = []hobby.Hobby{{Category: hobby.Other, Colour: hobby.Other.Colour()}}
	}
	characters := make([]view.Sticker, len(hobbies))
	for i, one := range hobbies {
		characters[i] = view.Sticker{Look: ui.Look{Character: one.Character(), Face: "joyful", Day: day.Date(i + 1)}, Colour: one.Colour}
	}
	return stickers(r, characters...)
}

// stickers answers with a PNG, as few of the programs that preview links read SVG.
func stickers(r *request.Request, all ...view.Sticker) error {
	var svg bytes.Buffer
	if err := view.PreviewSVG(all).Render(r.Context(), &svg); err != nil {
		return err
	}
	png, err := drawing.PNG(&svg)
	if err == nil {
		r.Response.Header().Set("Cache-Control", "private, no-cache")
		r.Send("image/png", png)
	}
	return err
}
