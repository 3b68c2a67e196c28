package records

import (
	"cmp"

	"pastime/internal/record"
	view "pastime/views/records"
	"pastime/views/ui"
	"pastime/web/request"
)

// additionForm is a page of its own, or for a tile the form alone.
func (h *Handlers) additionForm(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	d, err := r.DayParam()
	if err != nil {
		return err
	}
	addition := ui.Addition{HobbyID: found.ID, Day: d, Hobby: found.Name, Unit: found.Unit, InTile: r.Partial()}
	if !addition.InTile {
		return r.Page(view.AdditionPage(r.View, found, addition, r.Form))
	}
	r.Replace(addition.FormID())
	return r.Fragment(ui.AdditionForm(r.View.Locale, addition, r.Form))
}

// add answers a tile's form with the tile, and any other with the way to the record.
func (h *Handlers) add(r *request.Request) error {
	d, err := r.DayParam()
	if err != nil {
		return err
	}
	addition := record.Addition{Once: r.Value("once"), Minutes: *cmp.Or(r.Number("minutes"), new(0)), Amount: typedAmount(r)}
	var id int64
	if err = r.Err(); err == nil {
		id, err = h.Records.Add(r.Context(), r.Viewer, r.ID(), d, addition)
	}
	switch {
	case fromQueue(r):
		return answerQueue(r, record.Saved{ID: id}, err)
	case err != nil:
		return r.Redraw(err, h.additionForm)
	case r.Partial():
		return h.presentTile(r, func(t ui.Tile) string { return r.View.T("notice.added") + " " + ui.AmountLine(r.View.Locale, t) })
	}
	return r.Tell("notice.added", ui.RecordPath(id))
}
