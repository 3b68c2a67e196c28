package webtest

import (
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"
)

// Response is an answer, read whole.
type Response struct {
	Status int
	Header http.Header
	Body   string
	path   string
	client *Client
}

// Is fails the test unless the answer has the status.
func (r *Response) Is(status int) *Response {
	r.client.site.tb.Helper()
	require.Equal(r.client.site.tb, status, r.Status, r.Text("[role=alert]")+r.At("detail").Str)
	return r
}

// OK is Is for 200.
func (r *Response) OK() *Response {
	r.client.site.tb.Helper()
	return r.Is(http.StatusOK)
}

// Location returns where the answer, which must be a 303, leads.
func (r *Response) Location() string {
	r.client.site.tb.Helper()
	return r.Is(http.StatusSeeOther).Header.Get("Location")
}

// ID returns the id at the end of Location.
func (r *Response) ID() int64 {
	r.client.site.tb.Helper()
	id, err := strconv.ParseInt(path.Base(r.Location()), 10, 64)
	require.NoError(r.client.site.tb, err)
	return id
}

// Follow opens Location.
func (r *Response) Follow() *Response {
	r.client.site.tb.Helper()
	return r.client.Get(r.Location()).OK()
}

// Find returns the elements that match a CSS selector.
func (r *Response) Find(selector string) *goquery.Selection {
	document, _ := goquery.NewDocumentFromReader(strings.NewReader(r.Body)) // Any text parses as HTML.
	return document.Find(selector)
}

// Has reports whether an element matches.
func (r *Response) Has(selector string) bool { return r.Find(selector).Length() > 0 }

// Text returns the text of the elements that match, with its white space tidied.
func (r *Response) Text(selector string) string {
	return strings.Join(strings.Fields(r.Find(selector).Text()), " ")
}

// Attr returns an attribute of the first element that matches.
func (r *Response) Attr(selector, name string) string { return r.Find(selector).AttrOr(name, "") }

// Marks returns the values of a mark, such as "data-record", in the order of the page.
func (r *Response) Marks(name string) []string {
	return r.Find("[" + name + "]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })
}

// Mark returns the value of a mark that the page must have once.
func (r *Response) Mark(name string) string {
	r.client.site.tb.Helper()
	marks := r.Marks(name)
	require.Len(r.client.site.tb, marks, 1, name)
	return marks[0]
}

// IDs returns the values of a mark as numbers.
func (r *Response) IDs(name string) (ids []int64) {
	for _, mark := range r.Marks(name) {
		id, _ := strconv.ParseInt(mark, 10, 64) // Nonsense gives 0, which no test expects.
		ids = append(ids, id)
	}
	return ids
}

// AllIDs is IDs of this page and of every one after it.
func (r *Response) AllIDs(name string) []int64 {
	r.client.site.tb.Helper()
	if next := r.Attr("a[rel=next]", "href"); next != "" {
		return append(r.IDs(name), r.client.Get(next).OK().AllIDs(name)...)
	}
	return r.IDs(name)
}
