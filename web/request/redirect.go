package request

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// Redirect sends the whole page to a local address.
func (r *Request) Redirect(path string) error {
	if r.Partial() {
		r.Response.Header().Set("HX-Redirect", path)
		r.Response.WriteHeader(r.status)
		return nil
	}
	r.Response.Header().Set("Location", path)
	r.Response.WriteHeader(http.StatusSeeOther)
	return nil
}

// Done ends a write at the form's "next", or else at path.
func (r *Request) Done(path string) error { return r.Redirect(cmp.Or(Local(r.Value("next")), path)) }

// Tell is Done with a notice.
func (r *Request) Tell(notice, path string) error {
	r.Notice(notice)
	return r.Done(path)
}

// Back is Done for a button that stands on many pages: it returns to the one that it was pressed on,
// at the element with the id.
func (r *Request) Back(path, id string) error {
	if from := r.From(); from != "" {
		path = strings.TrimSuffix(from+"#"+id, "#")
	}
	return r.Done(path)
}

// From returns the page of this site that the request was sent from, if the browser says.
// The public address counts beside the Host header, which a proxy may have replaced with its upstream's name.
func (r *Request) From() string {
	from, err := url.Parse(cmp.Or(r.HTTP.Header.Get("HX-Current-URL"), r.HTTP.Referer()))
	if err != nil || from.Host != r.HTTP.Host && !strings.EqualFold(from.Scheme+"://"+from.Host, r.site.URL) {
		return ""
	}
	return Local(from.RequestURI())
}

// Local returns an address if it stays on this site, escaped for a header; otherwise nothing.
func Local(address string) string {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return ""
	}
	u.RawQuery = u.Query().Encode()
	if strings.HasPrefix(u.String(), "//") { // An escaped slash can come back plain.
		return ""
	}
	return u.String()
}
