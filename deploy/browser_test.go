//go:build peers

package deploy_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const password = "a long enough password"

// browser keeps cookies, follows no redirect, and finds every name on loopback.
type browser struct {
	t      *testing.T
	url    string
	client *http.Client
	header http.Header // sent with every request
}

// newBrowser connects from an address in 127.0.0.0/8.
func newBrowser(t *testing.T, url, from string, roots *x509.CertPool) *browser {
	t.Helper()
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	dialler := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			_, port, _ := net.SplitHostPort(address)
			return dialler.DialContext(ctx, network, "127.0.0.1:"+port)
		},
	}
	t.Cleanup(transport.CloseIdleConnections)
	return &browser{t: t, url: url, header: http.Header{"Origin": {url}}, client: &http.Client{
		Transport: transport, Jar: jar, Timeout: timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// signUp returns the browser of a new account on a site that speaks plain HTTP.
func (s *site) signUp(username string) *browser {
	s.t.Helper()
	return newBrowser(s.t, s.url, "127.0.0.1", nil).signUp(username)
}

func (b *browser) signUp(username string) *browser {
	b.t.Helper()
	answer := b.post("/signup", url.Values{"username": {username}, "password": {password}})
	require.Equal(b.t, http.StatusSeeOther, answer.status, answer.body)
	return b
}

func (b *browser) signIn(username, password string) (status int) {
	b.t.Helper()
	return b.post("/login", url.Values{"username": {username}, "password": {password}}).status
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (b *browser) get(path string) answer {
	b.t.Helper()
	return b.send(http.MethodGet, path, "", nil)
}

func (b *browser) post(path string, form url.Values) answer {
	b.t.Helper()
	return b.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (b *browser) send(method, path, contentType string, body io.Reader) answer {
	b.t.Helper()
	response := b.open(method, path, contentType, body)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(b.t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (b *browser) open(method, path, contentType string, body io.Reader) *http.Response {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.url+path, body)
	require.NoError(b.t, err)
	if request.Header = b.header.Clone(); contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := b.client.Do(request)
	require.NoError(b.t, err)
	return response
}
