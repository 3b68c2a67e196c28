package records

import (
	"strconv"
	"strings"

	"pastime/internal/photo"
	view "pastime/views/records"
	"pastime/web/request"
)

var photoUpload = request.Upload{Files: photo.MaxPerRecord, Bytes: photo.MaxBytes}

// showPhoto has a browser ask each time for an address that anyone could guess, as the audience may have changed.
// One with the photo's key comes only from a page that has just applied the visibility rule, so its copy serves for a month.
func (h *Handlers) showPhoto(r *request.Request) error {
	file, err := h.Photos.Open(r.Context(), r.Viewer, r.ID(), r.PictureSize())
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "private, no-cache")
	if file.HasKey(r.Param("key")) {
		r.Response.Header().Set("Cache-Control", "private, max-age=2592000, immutable")
	}
	return r.Picture(file)
}

func (h *Handlers) showSlide(r *request.Request) error {
	slide, err := h.Cards.Slide(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.SlidePage(r.View, slide))
}

// photoChange reads what a day's form says about the photos that the record has.
func photoChange(r *request.Request) photo.Change {
	change := photo.Change{Remove: r.IDFields("remove_photo"), Alts: map[int64]string{}}
	for name := range r.Form.Values {
		if id, err := strconv.ParseInt(strings.TrimPrefix(name, "alt_"), 10, 64); err == nil && len(change.Alts) < photo.MaxPerRecord {
			change.Alts[id] = r.Value(name)
		}
	}
	return change
}
