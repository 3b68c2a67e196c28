package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/outage"
	"pastime/views/ui"
	"pastime/web/request"
)

const senderLeft = 499 // as nginx has it

var errInternal = &fault.Error{Kind: fault.Internal, Message: "error.internal"}

// fail is the one error handler.
func (s *Server) fail(r *request.Request, err error) {
	if errors.Is(r.Context().Err(), context.Canceled) {
		// A sender who only closed their half of the connection must not read an empty 200 as success.
		if !r.Response.Committed {
			r.Response.WriteHeader(senderLeft)
		}
		return
	}
	f, shown := errors.AsType[*fault.Error](err)
	if !shown {
		s.Log.ErrorContext(r.Context(), "a request failed", "method", r.HTTP.Method, "route", r.Pattern(), "error", err)
		if f = errInternal; outage.Is(err) {
			f = fault.ErrDown
		}
	}
	if r.Response.Committed {
		panic(http.ErrAbortHandler) // Breaking the connection is the only way left to say that the answer is not whole.
	}
	if r.ToAPI() {
		r.Problem(f)
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), errorPageTimeout)
	defer cancel()
	r.HTTP = r.HTTP.WithContext(ctx)

	switch status := r.Fail(f); {
	case f.Kind == fault.SignedOut:
		_ = r.Redirect(ui.LoginPath(returnAddress(r)))
	case r.Partial() && r.Writes() && f.Message == fault.ErrNotFound.Message: // The page is there, and what its button named is not.
		r.Plain(r.View.T("error.gone"))
	case r.Partial():
		r.Plain(r.View.Fault(f))
	default:
		page := ui.ErrorPage(r.View, failure(r, f, status))
		// The frame needs the servers, which may be what failed.
		if status >= http.StatusInternalServerError || r.Page(page) != nil {
			_ = r.Fragment(page)
		}
	}
}

// returnAddress is where someone goes on to after signing in.
func returnAddress(r *request.Request) string {
	if r.Writes() || r.Partial() {
		return r.From()
	}
	return request.Local(r.View.Path)
}

// failure keeps what a form held, apart from passwords and what works only once, wherever sending it again makes sense.
func failure(r *request.Request, f *fault.Error, status int) ui.Failure {
	failed := ui.Failure{Status: status, Message: r.View.Fault(f)}
	if !r.Writes() || f.Kind == fault.Forbidden || f.Kind == fault.NotAllowed {
		return failed
	}
	_ = r.ReadBody(request.Upload{}) // Whatever can be read is worth keeping.
	failed.Sent.Values = maps.Clone(r.Form.Values)
	failed.Sent.Values.Set("_method", r.Method())
	for name := range failed.Sent.Values {
		if strings.Contains(name, "password") || name == "passkey" {
			return ui.Failure{Status: status, Message: failed.Message}
		}
	}
	if f.Kind != fault.NotFound || failed.HasText() {
		failed.Retry = request.Local(r.HTTP.URL.EscapedPath())
	}
	return failed
}
