// Package offline serves what makes the site an app on a phone: its manifest, and the page that opens without signal.
package offline

import (
	"encoding/json"
	"slices"

	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
	view "pastime/views/offline"
	"pastime/views/ui"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Hobbies *hobby.Service
	Records *record.Service
	Clubs   *club.Service
}

// Routes lists the area's pages.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/offline", Access: request.Anyone, Get: h.page},
		{Path: "/manifest/:language", Access: request.Anyone, Get: manifest},
	}
}

// page is fetched in the background and shown days later. So it takes no notice that waits for a page, and has no timer or unread count.
func (h *Handlers) page(r *request.Request) error {
	r.View.Kind, r.View.Timers, r.View.Unread = ui.Offline, nil, 0
	if !r.Viewer.SignedIn() {
		return r.Fragment(view.SignedOutPage(r.View))
	}
	hobbies, err := h.Hobbies.Ahead(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	today, err := h.Records.AllOn(r.Context(), r.Viewer, r.View.Today)
	if err != nil {
		return err
	}
	clubs, err := h.Clubs.Choices(r.Context(), r.Viewer, 0, r.View.Today)
	if err != nil {
		return err
	}
	r.View.Identified = true
	return r.Fragment(view.Page(r.View, hobbies, today, clubs))
}

// manifest has its language in its address, as a browser asks for it without cookies.
func manifest(r *request.Request) error {
	if !slices.Contains(account.Languages, r.Param("language")) {
		return fault.ErrNotFound
	}
	body, err := json.Marshal(view.ManifestIn(r.Param("language"), r.View.Site.Name()))
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "private, max-age=86400")
	r.Response.Header().Del("Vary")
	r.Send("application/manifest+json", body)
	return nil
}
