package webtest

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
)

// Client is one browser. It follows no redirect by itself.
type Client struct {
	account.Viewer
	Header http.Header // sent with every request
	site   *Site
	jar    http.CookieJar
}

// File is a file to upload.
type File struct {
	Field, Name string
	Data        []byte
}

// With returns the same browser, sending one more header.
func (c *Client) With(name, value string) *Client {
	same := *c
	same.Header = c.Header.Clone()
	same.Header.Set(name, value)
	return &same
}

// HTMX returns the same browser, asking as htmx does.
func (c *Client) HTMX() *Client { return c.With("HX-Request", "true") }

// Get asks for a page.
func (c *Client) Get(path string) *Response {
	c.site.tb.Helper()
	return c.Do(http.MethodGet, path, "", nil)
}

// Post sends a form, whose fields are pairs of names and values.
func (c *Client) Post(path string, fields ...string) *Response {
	c.site.tb.Helper()
	return c.Send(http.MethodPost, path, fields...)
}

// Put sends a form that stands for PUT.
func (c *Client) Put(path string, fields ...string) *Response {
	c.site.tb.Helper()
	return c.Post(path, append([]string{"_method", http.MethodPut}, fields...)...)
}

// Delete sends a form that stands for DELETE.
func (c *Client) Delete(path string, fields ...string) *Response {
	c.site.tb.Helper()
	return c.Post(path, append([]string{"_method", http.MethodDelete}, fields...)...)
}

// Send sends a form with any method.
func (c *Client) Send(method, path string, fields ...string) *Response {
	c.site.tb.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return c.Do(method, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Upload posts files, and after them the fields.
func (c *Client) Upload(path string, files []File, fields ...string) *Response {
	c.site.tb.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, file := range files {
		part, _ := form.CreateFormFile(file.Field, file.Name) // A buffer takes every write.
		_, _ = part.Write(file.Data)
	}
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	_ = form.Close()
	return c.Do(http.MethodPost, path, form.FormDataContentType(), &body)
}

// Do sends any request.
func (c *Client) Do(method, path, contentType string, body io.Reader) *Response {
	tb := c.site.tb
	tb.Helper()
	response := c.Open(method, path, contentType, body)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(tb, err)
	require.NotContains(tb, string(data), "⟦", "a message is missing from the catalogue")
	return &Response{Status: response.StatusCode, Header: response.Header, Body: string(data), path: path, client: c}
}

// Open sends a request and leaves its answer unread.
func (c *Client) Open(method, path, contentType string, body io.Reader) *http.Response {
	tb := c.site.tb
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), method, c.site.URL+path, body)
	require.NoError(tb, err)
	request.Header = c.Header.Clone()
	request.Header.Set("Content-Type", contentType)
	client := http.Client{Jar: c.jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	require.NoError(tb, err)
	return response
}

// Cookie returns a cookie's value; empty if the browser has none.
func (c *Client) Cookie(name string) string {
	for _, cookie := range c.jar.Cookies(c.site.address()) {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

// SetCookie gives the browser a cookie.
func (c *Client) SetCookie(name, value string) {
	c.jar.SetCookies(c.site.address(), []*http.Cookie{{Name: name, Value: value, Path: "/"}})
}

// SignedIn reports whether the site takes the browser to be signed in.
func (c *Client) SignedIn() bool {
	c.site.tb.Helper()
	return c.Get("/today").Status == http.StatusOK
}
