// Package request is what a handler works with: who asks, what they sent, and the ways to answer.
package request

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"pastime/internal/about"
	"pastime/internal/account"
	"pastime/internal/frame"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/session"
	"pastime/internal/platform/text"
	"pastime/internal/token"
	"pastime/views/ui"
)

// Handler answers a request. An error that it returns goes to the site's one error handler.
type Handler func(*Request) error

// Site is what all requests share.
type Site struct {
	URL      string // the public address, PASTIME_URL
	Sessions *session.Store
	Frames   *frame.Service
	About    *about.Service
}

// Request is one HTTP request on its way through the site.
type Request struct {
	HTTP     *http.Request
	Response *echo.Response
	Identity session.Identity
	Viewer   account.Viewer
	Scope    token.Scope // of the token by which the API knows the viewer
	View     *ui.Page
	Form     ui.Form // the query, and for a write the body over it

	site    *Site
	echo    echo.Context
	status  int
	framed  bool // View has its badge and unread count.
	read    bool // the body
	files   []File
	refusal error
	closers []func()
}

// New wraps a request.
func New(c echo.Context, site *Site, now time.Time) *Request {
	return &Request{
		HTTP: c.Request(), Response: c.Response(), Form: ui.Form{Values: c.Request().URL.Query()},
		View: &ui.Page{Now: now, Path: c.Request().URL.RequestURI(), Categories: hobby.Categories, SiteURL: site.URL, Site: site.About.Heading()},
		site: site, echo: c, status: http.StatusOK,
	}
}

// LoadFrame reads the viewer and what stands around their pages. A GET starts with it, and Page calls it for a write.
// A handler calls it only if it has changed the badge or the unread count, and is about to show them by other means.
func (r *Request) LoadFrame() error {
	f, err := r.site.Frames.Of(r.Context(), r.Identity.Account)
	if !r.Viewer.SignedIn() {
		r.Viewer = f.Viewer
	}
	if err == nil {
		r.View.Badge, r.View.Categories, r.View.Timers, r.View.Unread, r.framed = f.Badge, f.Categories, f.Timers, f.Unread, true
	}
	return err
}

// Context ends when the browser leaves, or the request has taken too long.
func (r *Request) Context() context.Context { return r.HTTP.Context() }

// Param returns a part of the path, mended so that it is text.
func (r *Request) Param(name string) string {
	value := r.echo.Param(name)
	// echo matches the escaped path when that is not spelled the usual way.
	if unescaped, err := url.PathUnescape(value); err == nil && r.HTTP.URL.RawPath != "" {
		value = unescaped
	}
	return text.Mend(value)
}

// ID returns the id in the path. Anything else gives 0, which no row has.
func (r *Request) ID() int64 { return r.IDParam("id") }

// IDParam is ID for another part of the path.
func (r *Request) IDParam(name string) int64 { return id(r.Param(name)) }

// DayParam returns the date in the path.
func (r *Request) DayParam() (day.Date, error) {
	d, err := day.Parse(r.Param("day"))
	if err != nil {
		return 0, fault.Field("", "error.not_a_date")
	}
	return d, nil
}

// PeriodParam returns the month or the year in the path, by its span and its first day.
func (r *Request) PeriodParam() (day.Span, day.Date, error) {
	span, date := day.Month, r.Param("period")+"-01"
	if len(date) == len("YYYY-01") {
		span, date = day.Year, date+"-01"
	}
	first, err := day.Parse(date)
	if err != nil {
		return span, 0, fault.ErrNotFound
	}
	return span, first, nil
}

func id(s string) int64 {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// Network returns the sender, for limits, looking through trusted proxies only. One IPv6 customer has a whole /64.
func (r *Request) Network() string {
	sender := r.echo.RealIP()
	address, err := netip.ParseAddr(sender)
	if err != nil || address.Unmap().Is4() {
		return sender
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}

// Writes reports whether the request may change something.
func (r *Request) Writes() bool {
	return r.HTTP.Method != http.MethodGet && r.HTTP.Method != http.MethodHead
}

// Partial reports whether htmx asks for a part of a page. Restoring history takes a whole one.
func (r *Request) Partial() bool {
	return r.HTTP.Header.Get("HX-Request") == "true" && r.HTTP.Header.Get("HX-History-Restore-Request") != "true"
}

// Targets reports whether htmx will put the answer in place of the element with the id.
func (r *Request) Targets(id string) bool { return r.Partial() && r.HTTP.Header.Get("HX-Target") == id }

// Sender returns the id of the element that htmx sent the request for, if it has one.
func (r *Request) Sender() string { return r.HTTP.Header.Get("HX-Trigger") }

// Pattern returns the route that the path matched. Unlike the path, it holds no name or token.
func (r *Request) Pattern() string { return r.echo.Path() }
