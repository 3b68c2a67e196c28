package web

import (
	"net/http"
	"regexp"
	"strings"

	"pastime/internal/record"
	"pastime/web/request"
)

// How crawlers and link previews name themselves. Cubot makes phones.
var crawler = regexp.MustCompile(`(^|[^u]|[^c]u)bot\b|crawl|spider|slurp|scrap|preview|externalhit|\+http|yeti/|whatsapp/`)

// countView counts that the viewer opened a record.
func (s *Server) countView(r *request.Request, card record.Card) {
	if opensByHand(r.HTTP) {
		s.Views.Count(r.Context(), r.Viewer, network(r)+" "+r.HTTP.UserAgent(), card)
	}
}

func opensByHand(r *http.Request) bool {
	for _, name := range []string{"Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"} {
		if purpose := strings.ToLower(r.Header.Get(name)); strings.Contains(purpose, "prefetch") || purpose == "preview" {
			return false
		}
	}
	return r.Method == http.MethodGet && !crawler.MatchString(strings.ToLower(r.UserAgent()))
}
