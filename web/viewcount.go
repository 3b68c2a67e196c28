package web

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"pastime/views"
	"pastime/web/request"
)

// How crawlers and link previews name themselves. Cubot makes phones.
var (
	crawlerWords = []string{"crawl", "spider", "slurp", "scrap", "preview", "externalhit", "+http", "yeti/", "whatsapp/"}
	botName      = regexp.MustCompile(`(^|[^u]|[^c]u)bot\b`)
)

// isCrawler spares a browser's long name the regular expression, which is slow.
func isCrawler(userAgent string) bool {
	name := strings.ToLower(userAgent)
	has := func(word string) bool { return strings.Contains(name, word) }
	return slices.ContainsFunc(crawlerWords, has) || has("bot") && botName.MatchString(name)
}

// countView follows the opening of a record's page, before its card is drawn.
func (s *Server) countView(r *request.Request, card *views.Card) {
	if opensByHand(r.HTTP) && s.Views.Count(r.Context(), r.Viewer, network(r)+" "+r.HTTP.UserAgent(), *card.Card) {
		card.Views++
	}
}

// addViews gives cards their view counts.
func (s *Server) addViews(r *request.Request, cards []views.Card) error {
	ids := make([]int64, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	totals, err := s.Views.Totals(r.Context(), ids...)
	for i, total := range totals {
		cards[i].Views = total
	}
	return err
}

func opensByHand(r *http.Request) bool {
	for _, name := range []string{"Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"} {
		if purpose := strings.ToLower(r.Header.Get(name)); strings.Contains(purpose, "prefetch") || purpose == "preview" {
			return false
		}
	}
	return r.Method == http.MethodGet && !isCrawler(r.UserAgent())
}
