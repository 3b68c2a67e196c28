package webtest

import (
	"bufio"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
)

// node returns a command that runs one of the scripts beside this file.
func node(script string, args ...string) *exec.Cmd {
	_, here, _, _ := runtime.Caller(0)
	return exec.Command("node", append([]string{filepath.Join(filepath.Dir(here), script)}, args...)...)
}

// WithProvider starts a real OpenID Connect provider until the test ends, and gives it to the site under a key.
func WithProvider(tb testing.TB, key string) func(*config.Config) {
	tb.Helper()
	return func(c *config.Config) {
		require.NoError(tb, c.Complete())
		provider := node("provider.mjs", c.URL+"/providers/"+key+"/callback")
		input, err := provider.StdinPipe()
		require.NoError(tb, err)
		output, err := provider.StdoutPipe()
		require.NoError(tb, err)
		require.NoError(tb, provider.Start(), "`make test` installs Node.js")
		tb.Cleanup(func() {
			_ = input.Close()
			_ = provider.Wait()
		})
		lines := bufio.NewScanner(output)
		require.True(tb, lines.Scan(), "`make test` installs oidc-provider")
		c.OIDC = append(c.OIDC, key+"="+strings.Replace(lines.Text(), "//", "//pastime:a%2Fsecret+@", 1))
	}
}

// Visit follows a departure to a provider, gives it a name or none, and returns the local address that it sends the browser back to.
func (r *Response) Visit(name string) string {
	tb := r.client.site.tb
	tb.Helper()
	jar, _ := cookiejar.New(nil) // It has no options to refuse.
	browser := http.Client{Jar: jar, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != via[0].URL.Host {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	form, err := browser.Get(r.OK().Attr("[data-departure]", "href"))
	require.NoError(tb, err)
	defer form.Body.Close()
	answer, err := browser.PostForm(form.Request.URL.String(), url.Values{"who": {name}})
	require.NoError(tb, err)
	defer answer.Body.Close()
	back, err := answer.Location()
	require.NoError(tb, err)
	return back.RequestURI()
}
