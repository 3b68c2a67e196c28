package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
	"pastime/internal/token"
	"pastime/views/messages"
	"pastime/views/ui"
	"pastime/web/request"
)

const (
	usualTimeout     = 15 * time.Second
	errorPageTimeout = 5 * time.Second // for saying that time has run out
)

var (
	errCrossOrigin = &fault.Error{Kind: fault.Forbidden, Message: "error.cross_origin"}
	errReadOnly    = &fault.Error{Kind: fault.Forbidden, Message: "api.read_only"}
	errMethod      = &fault.Error{Kind: fault.NotAllowed, Message: "error.method"}
)

// writes limits each account's writes. docs/user/limits.md lists the rate limits.
var writes = ratelimit.Rule{Name: "write", Count: 120, Per: time.Minute}

// serve is the path that every request for a route takes.
func (s *Server) serve(route request.Route) echo.HandlerFunc {
	return func(c echo.Context) error {
		s.answer(c, route, func(r *request.Request) error {
			if err := s.admit(r, route); err != nil {
				return err
			}
			handle := route.Handler(r.Method())
			if handle == nil {
				return errMethod
			}
			if err := s.takeTurn(r, route); err != nil {
				return err
			}
			return handle(r)
		})
		return nil
	}
}

// unrouted answers a request that matches no route.
func (s *Server) unrouted(err error, c echo.Context) {
	s.answer(c, request.Route{}, func(r *request.Request) error {
		if strings.HasPrefix(r.Pattern(), "/admin") {
			r.Response.Header().Del("Allow") // It would say that the page exists.
		} else if err == echo.ErrMethodNotAllowed { //nolint:errorlint // The router returns this very value.
			return errMethod
		}
		return fault.ErrNotFound
	})
}

// answer runs a handler within a time limit, once it is known who asks.
func (s *Server) answer(c echo.Context, route request.Route, handle request.Handler) {
	timeout := cmp.Or(route.Timeout, usualTimeout)
	ctx, cancel := context.WithTimeout(c.Request().Context(), timeout)
	defer cancel()
	if timeout != usualTimeout {
		connection, deadline := http.NewResponseController(c.Response()), time.Now().Add(timeout+errorPageTimeout)
		_, _ = connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline) // If this fails, the server's default deadlines still apply.
	}
	c.SetRequest(c.Request().WithContext(ctx))
	c.Response().Header().Set("Cache-Control", "private, no-cache")
	c.Response().Header().Add("Vary", "HX-Request, HX-History-Restore-Request, HX-Target, Accept-Language, Cookie")

	r := request.New(c, &s.Site, s.Now())
	defer r.Close()
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too.
			panic(cause)
		} else if cause != nil {
			s.fail(r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	err := s.identify(r)
	s.prepareView(r)
	setCaching(r, route)
	if err == nil {
		err = handle(r)
	}
	if err != nil {
		s.fail(r, err)
	}
}

// setCaching says how a browser may keep the answer. It stores nothing of someone who is signed in but their place in a list,
// which signing out clears, and which static/files/pages.js shows to nobody else.
func setCaching(r *request.Request, route request.Route) {
	switch {
	case r.Writes():
		r.View.Kind = ui.Answer
	case route.List:
		r.View.Kind = ui.List
	default:
		r.View.Kind = ui.Current
	}
	if r.Viewer.SignedIn() && r.View.Kind != ui.List {
		r.Response.Header().Set("Cache-Control", "no-store")
	}
}

// admit turns away whoever may not use a route, and only then reads what they sent.
func (s *Server) admit(r *request.Request, route request.Route) error {
	if route.Access == request.Admins {
		if admin, err := s.Accounts.IsAdmin(r.Context(), r.Viewer); !admin {
			return cmp.Or[error](err, fault.ErrNotFound)
		}
	}
	reads := route.Access == request.Readers && !r.Writes() && !s.Config.MembersOnly()
	switch open := route.Access == request.Anyone || reads; {
	case !r.ToAPI() && s.crossOrigin.Check(r.HTTP) != nil: // Another site's page cannot borrow a token, as it can a cookie.
		return errCrossOrigin
	case !open && !r.Viewer.SignedIn():
		return fault.ErrSignedOut
	case !r.Writes():
		return nil
	case r.ToAPI() && r.Scope != token.Write:
		return errReadOnly
	case !open:
		if err := s.Limiter.Allow(r.Context(), writes, rediskey.ID(r.Viewer.ID)); err != nil {
			return err
		}
	}
	if r.ToAPI() && route.Upload.Files == 0 {
		return nil // Its body is no form.
	}
	if err := s.uploading.admit(r, route.Upload); err != nil {
		return err
	}
	return r.ReadBody(route.Upload)
}

// takeTurn holds one of the viewer's turns to write until the request ends.
func (s *Server) takeTurn(r *request.Request, route request.Route) error {
	if !r.Writes() || !r.Viewer.SignedIn() || s.Config.RateLimits == "off" || route.IsSlow(r.HTTP) {
		return nil
	}
	end, err := s.writing.Take(r.Context(), r.Viewer.ID)
	if err == nil {
		r.OnClose(end)
	}
	return err
}

// prepareView tells the views who is reading. Someone signed out has their browser's language and the site's days.
func (s *Server) prepareView(r *request.Request) {
	view := r.View
	view.OpenSignUp, view.MembersOnly, view.Device = s.Config.Signup == "open", s.Config.MembersOnly(), r.Identity.Device
	if view.Viewer = r.Viewer; r.Viewer.SignedIn() {
		view.Catalogue, view.Calendar = messages.In(r.Viewer.Language), r.Viewer.Calendar()
	} else {
		view.Catalogue, view.Calendar = messages.Accepted(r.HTTP.Header.Get("Accept-Language")), s.Config.Calendar()
	}
	view.Today = view.Calendar.Today(view.Now)
}
