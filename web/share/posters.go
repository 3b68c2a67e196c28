package share

import (
	"cmp"
	"encoding/base64"
	"io"

	"pastime/internal/platform/fault"
	"pastime/internal/progress"
	view "pastime/views/share"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) recordPoster(r *request.Request) error {
	found, err := h.Cards.Get(r.Context(), r.Viewer, r.ID())
	if err != nil || found.Author.ID != r.Viewer.ID {
		return cmp.Or[error](err, fault.ErrNotFound)
	}
	return h.poster(r, view.OfRecord(r.View, found))
}

func (h *Handlers) boardPoster(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	overview, err := h.Progress.Overview(r.Context(), r.Viewer, r.Viewer, found, progress.Focus{Board: *cmp.Or(r.Number("board"), new(0))})
	if err == nil && len(overview.Board) == 0 && overview.Boards > 1 { // The last page is waiting for today's sticker.
		overview, err = h.Progress.Overview(r.Context(), r.Viewer, r.Viewer, found, progress.Focus{Board: overview.Boards - 1})
	}
	if err != nil || len(overview.Board) == 0 {
		return cmp.Or[error](err, fault.ErrNotFound)
	}
	return h.poster(r, view.OfBoard(r.View, overview))
}

func (h *Handlers) cardPoster(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	earned, err := h.Progress.Card(r.Context(), r.Viewer, found, int(r.IDParam("days")))
	if err != nil {
		return err
	}
	return h.poster(r, view.OfCard(r.View, earned))
}

func (h *Handlers) reviewPoster(r *request.Request) error {
	span, first, err := r.PeriodParam()
	if err != nil {
		return err
	}
	found, err := h.Reviews.Of(r.Context(), r.Viewer, span, first)
	switch {
	case err != nil:
		return err
	case len(found.Hobbies) == 0:
		return r.Redirect(ui.ReviewPath(found.Period))
	}
	return h.poster(r, view.OfReview(r.View, found))
}

// poster answers with the page that shows a poster, or with the poster itself.
func (h *Handlers) poster(r *request.Request, poster view.Poster) error {
	if r.Value("format") != "svg" {
		return r.Page(view.PosterPage(r.View, poster, ui.Query(r.HTTP.URL.EscapedPath(), "board", r.Value("board"), "format", "svg")))
	}
	embedded, err := h.embed(r, poster.Photo)
	if err != nil && !fault.Is(err, fault.NotFound) { // It has no photo, or the store has lost that.
		return err
	}
	return r.Drawing(view.PosterSVG(r.View, poster, embedded))
}

func (h *Handlers) embed(r *request.Request, photoID int64) (view.Embedded, error) {
	file, err := h.Photos.OpenStill(r.Context(), r.Viewer, photoID)
	if err != nil {
		return view.Embedded{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return view.Embedded{URL: "data:" + file.ContentType + ";base64," + base64.StdEncoding.EncodeToString(data), Kind: file.Kind}, err
}
