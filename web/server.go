// Package web is the server, and the one path that a request takes to its handler. The handlers are in the areas below it.
package web

import (
	"compress/gzip"
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"

	"pastime/internal/account"
	"pastime/internal/auth"
	"pastime/internal/doctor"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/turns"
	"pastime/internal/token"
	"pastime/static"
	"pastime/web/request"
)

// Server is the site as an HTTP handler.
type Server struct {
	request.Site
	Routes   []request.Route // of every area
	Accounts *account.Service
	Auth     *auth.Service
	Tokens   *token.Service
	Limiter  *ratelimit.Limiter

	Config config.Config
	Now    day.Clock
	Log    *slog.Logger
	Ready  func(context.Context) error // says whether the servers behind the site answer
	SiteID string

	// Observe, if set, is told of each answer to a page or an action.
	Observe func(route, method string, status int, took time.Duration)
	Load    Load

	writing     *turns.PerAccount
	uploading   *uploads
	crossOrigin http.CrossOriginProtection
}

// Handler returns the whole site.
func (s *Server) Handler() (http.Handler, error) {
	// Behind a proxy that rewrites Host, an older browser's Origin matches only the public address.
	if err := s.crossOrigin.AddTrustedOrigin(s.Config.URL); err != nil {
		return nil, err
	}
	// The fastest level takes half the time of the usual one, for a kilobyte more on the largest pages.
	compress, err := gzhttp.NewWrapper(gzhttp.ContentTypes([]string{"text/html", "text/calendar", "application/json"}),
		gzhttp.EnableZstd(false), gzhttp.CompressionLevel(gzip.BestSpeed))
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+static.Prefix, static.Serve)
	mux.HandleFunc("GET /sw.js", static.ServeWorker)
	mux.HandleFunc("GET /healthz", s.healthy)
	mux.HandleFunc("POST "+doctor.ProbePath, s.probed)
	mux.HandleFunc("GET /readyz", s.ready)
	mux.Handle("/", compress(s.Router()))
	return numbered(s.secured(mux)), nil
}

// Router returns the routes of the pages.
func (s *Server) Router() *echo.Echo {
	s.writing, s.uploading = turns.New(request.WritesAtOnce, request.WritesWaiting), &uploads{bytes: map[int64]int64{}}
	router := echo.New()
	router.IPExtractor = s.addresses()
	router.HTTPErrorHandler = s.unrouted
	if s.Observe != nil {
		router.Use(s.observed)
	}
	router.Use(s.shedding())
	for _, route := range s.Routes {
		router.Match(route.Methods(), route.Path, s.serve(route))
	}
	return router
}

// addresses believes X-Forwarded-For only from the configured proxies.
func (s *Server) addresses() echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range s.Config.TrustedProxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}
