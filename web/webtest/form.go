package webtest

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"
)

// Form is a form on a page, which can be filled in and sent at any later time.
type Form struct {
	Values  url.Values
	element *goquery.Selection
	path    string // of its page
	client  *Client
}

// Form returns the form that holds the first element to match, with the values that a browser would send.
func (r *Response) Form(selector string) Form {
	r.client.site.tb.Helper()
	page := r.Find("html")
	f := Form{Values: url.Values{}, element: page.Find(selector).First().Closest("form"), path: r.path, client: r.client}
	require.Equal(r.client.site.tb, 1, f.element.Length(), selector)
	outside := page.Find(`input[form="` + f.element.AttrOr("id", "") + `"]`)
	for _, field := range f.element.Find("input[name], textarea, select").AddSelection(outside).EachIter() {
		name := field.AttrOr("name", "")
		switch {
		case field.Is("textarea"):
			f.Values.Add(name, strings.ReplaceAll(field.Text(), "\n", "\r\n"))
		case field.Is("select"):
			f.Values.Add(name, field.Find("[selected]").AttrOr("value", field.Find("option").AttrOr("value", "")))
		case !field.Is("[type=file], [type=radio]:not([checked]), [type=checkbox]:not([checked])"):
			f.Values.Add(name, field.AttrOr("value", ""))
		}
	}
	return f
}

// Fill sets fields, given as pairs of names and values.
func (f Form) Fill(fields ...string) Form {
	for i := 0; i < len(fields); i += 2 {
		f.Values.Set(fields[i], fields[i+1])
	}
	return f
}

// Send presses the form's first button.
func (f Form) Send(files ...File) *Response {
	f.client.site.tb.Helper()
	return f.Press("button", files...)
}

// Press sends the form with the first of its buttons to match.
func (f Form) Press(selector string, files ...File) *Response {
	f.client.site.tb.Helper()
	button := f.element.Find(selector).Not("[type=button], [form]").First()
	require.Equal(f.client.site.tb, 1, button.Length(), selector)
	var fields []string
	for name, values := range f.Values {
		for _, value := range values {
			fields = append(fields, name, value)
		}
	}
	if name, ok := button.Attr("name"); ok {
		fields = append(fields, name, button.AttrOr("value", ""))
	}
	path := cmp.Or(button.AttrOr("formaction", ""), f.element.AttrOr("action", ""), f.path)
	if len(files) > 0 {
		return f.client.Upload(path, files, fields...)
	}
	return f.client.Send(http.MethodPost, path, fields...)
}

// From returns the same form in another browser.
func (f Form) From(c *Client) Form {
	f.client = c
	return f
}
