package hobbies

import (
	"cmp"

	"pastime/internal/hobby"
	"pastime/internal/record"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) audienceForm(r *request.Request) error {
	found, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	shared, err := h.Records.Shared(r.Context(), r.Viewer, found.ID)
	if err != nil {
		return err
	}
	return r.Page(view.AudiencePage(r.View, found, shared, r.Form))
}

func (h *Handlers) setAudiences(r *request.Request) error {
	bulk := record.Bulk{
		To: hobby.Audience(r.Value("audience")), From: hobby.Audiences,
		First: r.OptionalDate("first"), Last: r.OptionalDate("last"), Widens: *cmp.Or(r.Number("widens"), new(0)),
	}
	switch from := hobby.Audience(r.Value("from")); from {
	case "":
	case view.ClubsOnly, hobby.Private:
		bulk.From, bulk.InClubs = []hobby.Audience{hobby.Private}, new(from == view.ClubsOnly)
	default:
		bulk.From = []hobby.Audience{from}
	}
	err := r.Err()
	if err == nil {
		err = h.Records.SetAudiences(r.Context(), r.Viewer, r.ID(), bulk)
	}
	if err != nil {
		return r.Redraw(err, h.audienceForm)
	}
	return r.Tell("notice.saved", ui.HobbyPath(r.ID())+"/audience")
}
