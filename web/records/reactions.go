package records

import (
	"pastime/internal/reaction"
	view "pastime/views/records"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) react(r *request.Request) error {
	if err := h.Reactions.Put(r.Context(), r.Viewer, r.ID(), request.Choice[reaction.Kind](r, "kind")); err != nil {
		return err
	}
	return h.reacted(r)
}

func (h *Handlers) withdraw(r *request.Request) error {
	if err := h.Reactions.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return h.reacted(r)
}

func (h *Handlers) reacted(r *request.Request) error {
	if !r.Partial() {
		return r.Back(ui.RecordPath(r.ID()), ui.CardID(r.ID()))
	}
	found, err := h.Cards.Get(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if r.Value(ui.CheerField) != "" {
		return r.Fragment(ui.Cheer(r.View.Locale, found))
	}
	return r.Fragment(ui.CardReacted(r.View, found))
}

func (h *Handlers) reactors(r *request.Request) error {
	found, err := h.Cards.Reactors(r.Context(), r.Viewer, r.ID(), r.IDField("after"))
	if err != nil {
		return err
	}
	list := ui.People{Page: found.Page, Path: ui.RecordPath(r.ID()) + "/reactions", Kinds: found.Kinds}
	if r.Partial() {
		return r.Fragment(ui.PeopleRows(r.View, list))
	}
	return r.Page(view.ReactorsPage(r.View, r.ID(), list, found.Unseen))
}
