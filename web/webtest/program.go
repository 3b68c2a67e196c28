package webtest

import (
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"pastime/internal/account"
	"pastime/internal/token"
)

// Program returns a sender that has a new token of someone's, and no cookie.
func (s *Site) Program(owner account.Viewer, scope token.Scope) *Client {
	s.tb.Helper()
	made, err := s.Tokens.Create(s.tb.Context(), owner, token.Draft{Name: "A program", Scope: scope})
	require.NoError(s.tb, err)
	c := s.Visitor().With("Authorization", "Bearer "+made.Secret)
	c.Viewer = owner
	return c
}

// JSON sends a body, which may be empty, to the API.
func (c *Client) JSON(method, path, body string) *Response {
	c.site.tb.Helper()
	return c.Do(method, path, "application/json", strings.NewReader(body))
}

// At returns a part of a JSON answer, by a gjson path.
func (r *Response) At(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Problem fails the test unless the answer is a problem with the status, and returns the field that it names.
func (r *Response) Problem(status int) string {
	tb := r.client.site.tb
	tb.Helper()
	require.Equal(tb, status, r.Status, r.Body)
	require.Equal(tb, "application/problem+json", r.Header.Get("Content-Type"))
	require.Equal(tb, http.StatusText(status), r.At("title").Str)
	require.NotEmpty(tb, r.At("detail").Str)
	return r.At("field").Str
}
