package request

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/a-h/templ"

	"pastime/internal/photo"
	"pastime/internal/platform/fault"
)

var statuses = map[fault.Kind]int{
	fault.Invalid:     http.StatusUnprocessableEntity,
	fault.NotFound:    http.StatusNotFound,
	fault.SignedOut:   http.StatusUnauthorized,
	fault.Forbidden:   http.StatusForbidden,
	fault.NotAllowed:  http.StatusMethodNotAllowed,
	fault.Conflict:    http.StatusConflict,
	fault.TooLarge:    http.StatusRequestEntityTooLarge,
	fault.TooMany:     http.StatusTooManyRequests,
	fault.Internal:    http.StatusInternalServerError,
	fault.Unavailable: http.StatusServiceUnavailable,
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Page answers with a whole page.
func (r *Request) Page(page templ.Component) error {
	if r.Viewer.SignedIn() && !r.framed {
		if err := r.LoadFrame(); err != nil && !fault.Is(err, fault.NotFound) { // The write may have ended the account.
			return err
		}
	}
	r.takeNotice()
	r.View.Identified = true
	return r.Fragment(page)
}

// Fragment is the one way to send HTML. It is drawn first, so a failure never leaves half a page.
func (r *Request) Fragment(html templ.Component) error {
	return r.render("text/html; charset=utf-8", html)
}

// Drawing answers with an SVG, which may hold pictures and nothing that runs or is fetched.
func (r *Request) Drawing(svg templ.Component) error {
	r.Response.Header().Set("Content-Security-Policy", "default-src 'none'; img-src data:; frame-ancestors 'none'")
	return r.render("image/svg+xml; charset=utf-8", svg)
}

func (r *Request) render(contentType string, c templ.Component) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if err := c.Render(r.Context(), buffer); err != nil {
		return err
	}
	r.Send(contentType, buffer.Bytes())
	return nil
}

// Replace has htmx put the answer in place of the element with the id, wherever the page meant it to go.
func (r *Request) Replace(id string) {
	r.Response.Header().Set("HX-Retarget", "#"+id)
	r.Response.Header().Set("HX-Reswap", "outerHTML")
}

// Plain answers with text, which the browser shows as a toast.
func (r *Request) Plain(text string) { r.Send("text/plain; charset=utf-8", []byte(text)) }

// Send answers with a body that is ready.
func (r *Request) Send(contentType string, body []byte) {
	r.Response.Header().Set("Content-Type", contentType)
	r.Response.Header().Set("Content-Length", strconv.Itoa(len(body)))
	r.Response.WriteHeader(r.status)
	_, _ = r.Response.Write(body) // If the browser has left, there is nobody to tell.
}

// Picture answers with a photo or an avatar, and closes it.
func (r *Request) Picture(file photo.File) error {
	if strings.Contains(r.HTTP.Header.Get("Accept"), "text/html") { // Opened by itself, it is a page that Back could show.
		r.Response.Header().Set("Cache-Control", "no-store")
	}
	r.Response.Header().Set("Content-Type", file.ContentType)
	r.Response.Header().Set("ETag", strconv.Quote(file.Name))
	r.Response.Header().Set("Vary", "Accept") // so that a copy that a page has shown never stands for that page
	http.ServeContent(r.Response, r.HTTP, "", time.Time{}, file)
	return file.Close()
}

// Fail gives the answer a fault's status, and returns that.
func (r *Request) Fail(f *fault.Error) int {
	if f.RetryAfter > 0 {
		r.Response.Header().Set("Retry-After", strconv.Itoa(int(f.RetryAfter.Seconds())))
	}
	r.status = statuses[f.Kind]
	return r.status
}

// Redraw shows a refused form again, with its text and the reason. Any other error is passed on.
// After a conflict the form is drawn from the row as it is now, with the person's own changes over it.
func (r *Request) Redraw(err error, form Handler) error {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok || !slices.Contains([]fault.Kind{fault.Invalid, fault.Conflict, fault.TooLarge, fault.TooMany}, f.Kind) {
		return err
	}
	if f.Clash != nil {
		for _, name := range append(f.Clash.Unchanged, "version") {
			r.Form.Values.Del(name)
		}
	}
	r.Form.Fault, r.Form.HadFiles = f, len(r.files) > 0
	r.Fail(f)
	return form(r)
}

// RedrawFor shows a fault of a kind that Redraw leaves alone on a page of the handler's choice, such as a mailed link that
// no longer works on the page for getting another. Any other error is passed on.
func (r *Request) RedrawFor(kind fault.Kind, err error, page Handler) error {
	f, refused := errors.AsType[*fault.Error](err)
	if !refused || f.Kind != kind {
		return err
	}
	r.Fail(f)
	r.Form.Fault = f
	return page(r)
}
