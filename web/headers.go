package web

import (
	"maps"
	"net/http"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// secured gives every answer the headers that keep a browser strict.
func (s *Server) secured(next http.Handler) http.Handler {
	strict := http.Header{
		"Content-Security-Policy": {contentPolicy},
		"X-Content-Type-Options":  {"nosniff"},
		"X-Pastime":               {"1"}, // by which a page tells the site's answers from a proxy's
		"Referrer-Policy":         {"same-origin"},
	}
	if s.Config.Secure() {
		strict.Set("Strict-Transport-Security", "max-age=31536000")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		maps.Copy(w.Header(), strict)
		next.ServeHTTP(w, r)
	})
}
