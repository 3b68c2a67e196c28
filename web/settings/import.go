package settings

import (
	"cmp"
	"time"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/fault"
	view "pastime/views/settings"
	"pastime/web/request"
)

const (
	archiveTimeout = 2 * time.Hour // two gigabytes over a home line
	previewTimeout = 2 * time.Minute
	undoTimeout    = 15 * time.Minute // for the most records that an import can have
)

var archiveUpload = request.Upload{Files: 1, Bytes: history.MaxArchiveBytes}

func (h *Handlers) importForm(r *request.Request) error {
	undoable, err := h.Archive.Undoable(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.ImportPage(r.View, r.Form, undoable))
}

func (h *Handlers) receiveImport(r *request.Request) error {
	files := r.Files("file")
	if len(files) == 0 || r.Err() != nil {
		return r.Redraw(cmp.Or(r.Err(), fault.Field("file", "error.no_file")), h.importForm)
	}
	id, err := h.Archive.Receive(r.Context(), r.Viewer, archive.File{Name: files[0].Name, Data: files[0], Size: files[0].Size()})
	if err != nil {
		return r.Redraw(err, h.importForm)
	}
	return r.Redirect(view.ImportPath(id))
}

// showImport is the preview of an upload, and after that its progress and its result.
func (h *Handlers) showImport(r *request.Request) error {
	upload, err := h.Archive.Upload(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return h.uploadGone(r, err)
	}
	if upload.State != archive.Waiting {
		return r.Page(view.ImportProgressPage(r.View, upload))
	}
	choices, err := importChoices(r.Form.Values)
	if err != nil && r.Form.Fault == nil {
		return r.Redraw(err, h.showImport)
	}
	preview, err := h.Archive.Preview(r.Context(), r.Viewer, upload, choices)
	switch {
	case err != nil:
		return r.Redraw(err, h.importForm)
	case preview.Question != nil:
		return r.Page(view.ImportQuestionPage(r.View, upload, *preview.Question, r.Form))
	case preview.Refusal != nil:
		r.Fail(preview.Refusal)
	}
	return r.Page(view.ImportPreviewPage(r.View, upload, preview, r.Form))
}

// uploadGone offers another upload in place of one that was cancelled, replaced or left too long.
func (h *Handlers) uploadGone(r *request.Request, err error) error {
	if fault.Is(err, fault.NotFound) {
		err = &fault.Error{Kind: fault.NotFound, Message: "import.gone"}
	}
	return r.RedrawFor(fault.NotFound, err, h.importForm)
}

// confirmImport takes the places of the ticked hobbies as "hobby". If the person has changed how the file is read,
// they have not seen what that gives, so it shows them.
func (h *Handlers) confirmImport(r *request.Request) error {
	if _, err := h.Archive.Upload(r.Context(), r.Viewer, r.ID()); err != nil {
		return h.uploadGone(r, err)
	}
	chosen, reread := readPreviewForm(r.Form.Values)
	choices, err := importChoices(r.Form.Values)
	switch {
	case err != nil, r.Value("look") != "":
	case reread:
		r.Notice("notice.import_read_again")
	default:
		err = h.Archive.ConfirmChosen(r.Context(), r.Viewer, r.ID(), choices, chosen)
	}
	if err != nil {
		return r.Redraw(err, h.showImport)
	}
	return h.backToImport(r)
}

// backToImport keeps what the person has said in the address, for as long as there is a preview.
func (h *Handlers) backToImport(r *request.Request) error {
	upload, err := h.Archive.Upload(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	path := view.ImportPath(upload.ID)
	if said := view.ImportSaid(r.Form.Values).Encode(); upload.State == archive.Waiting && said != "" {
		path += "?" + said
	}
	return r.Redirect(path)
}

func (h *Handlers) discardImport(r *request.Request) error {
	discarded, err := h.Archive.Discard(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if !discarded {
		return r.Tell("notice.import_too_late", view.ImportPath(r.ID()))
	}
	return r.Done("/settings/import")
}

func (h *Handlers) undoImport(r *request.Request) error {
	if err := h.Archive.Undo(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Redirect(view.ImportPath(r.ID()))
}
