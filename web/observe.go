package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"pastime/internal/platform/requestid"
)

// numbered gives a request the id that its log lines carry. One that the sender offers is ignored.
func numbered(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, id := requestid.New(r.Context())
		w.Header().Set("X-Request-Id", id)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// observed reports each answer by its route's pattern, so that no name or id becomes a label.
func (s *Server) observed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, route, method := time.Now(), c.Path(), c.Request().Method
		if err := next(c); err != nil { // Only the router returns errors.
			c.Error(err)
			route = "unmatched"
		}
		switch method {
		case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodDelete:
		default:
			method = "other"
		}
		s.Observe(route, method, c.Response().Status, time.Since(start))
		return nil
	}
}
