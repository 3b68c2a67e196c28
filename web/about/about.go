// Package about serves the page on which a site says what it is, and gives its rules.
package about

import (
	"pastime/internal/about"
	view "pastime/views/about"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct{ About *about.Service }

// Routes lists the area's page. It is open even on a site for members, as people read the rules before they join.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{{Path: "/about", Access: request.Anyone, Get: h.show}}
}

func (h *Handlers) show(r *request.Request) error {
	written, err := h.About.Get(r.Context())
	if err != nil {
		return err
	}
	return r.Page(view.Page(r.View, written))
}
