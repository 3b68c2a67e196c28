//go:build peers

package deploy_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each starts one of the examples on a port, in front of a site's port.
var proxies = map[string]func(t *testing.T, port, sitePort int, c certificate) *process{"caddy": startCaddy, "nginx": startNginx}

// example returns a file of this folder with pairs of texts replaced, each of which it must have.
func example(t *testing.T, name string, pairs ...string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, string(text), pairs[i])
	}
	return strings.NewReplacer(pairs...).Replace(string(text))
}

func startCaddy(t *testing.T, port, sitePort int, c certificate) *process {
	t.Helper()
	config := writeFile(t, "Caddyfile", example(t, "Caddyfile",
		"\n{\n", "\n{\nadmin off\nauto_https off\n",
		"\treverse_proxy", fmt.Sprintf("bind 127.0.0.1\ntls %[1]q %[1]q\nreverse_proxy", c.file)))
	cmd := exec.Command(peer(t, "caddy"), "run", "--adapter", "caddyfile", "--config", config)
	cmd.Env = []string{"HOME=" + t.TempDir(), fmt.Sprintf("DOMAIN=%s:%d", domain, port), "SITES=" + loopback(sitePort)}
	p := start(t, cmd)
	p.awaitListening(port)
	return p
}

func startNginx(t *testing.T, port, sitePort int, c certificate) *process {
	t.Helper()
	server := example(t, "nginx.conf",
		"127.0.0.1:8080", loopback(sitePort),
		"listen 80;", "listen "+loopback(freePort(t))+";",
		"listen 443", "listen "+loopback(port),
		"listen [::]", "# listen [::]", // A machine may have no IPv6.
		"/etc/letsencrypt/live/pastime.example/fullchain.pem", c.file,
		"/etc/letsencrypt/live/pastime.example/privkey.pem", c.file,
		"/var/log/nginx/error.log", "stderr",
		"pastime.example", domain)
	// As in a distribution's own nginx.conf, requests and errors are logged unless a server says otherwise.
	// Only root heeds the user, whose default group Debian lacks.
	config := writeFile(t, "nginx.conf", `daemon off; master_process off; user root; pid nginx.pid; error_log stderr; events {}
		http {
			access_log /dev/stdout;
			client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; scgi_temp_path temp; uwsgi_temp_path temp;
		`+server+"}")
	p := start(t, exec.Command(peer(t, "nginx"), "-p", t.TempDir(), "-e", "stderr", "-c", config))
	p.awaitListening(port)
	return p
}

func TestTheSiteWorksBehindEachExample(t *testing.T) {
	t.Parallel()
	for name, startProxy := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			port, c := freePort(t), newCertificate(t, day)
			s := newSite(t, freePort(t), publicURL(port), "SSL_CERT_FILE="+c.file)
			s.serve()
			startProxy(t, port, s.port, c)

			visit(t, s.url, c.roots)
			report := s.run(0, "doctor")
			assert.Contains(t, report, "The proxy passes on who is visiting, and is trusted.")
			assert.NotContains(t, report, "changes the Host header")
		})
	}
}

func TestEachExamplePassesTokensOnAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	for name, startProxy := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// It stands in for the site, to show a header, and to fail as a site does that is killed.
			behind := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == http.MethodPost {
					panic(http.ErrAbortHandler)
				}
				_, _ = io.WriteString(w, r.Header.Get("Authorization"))
			}))
			defer behind.Close()
			port, c := freePort(t), newCertificate(t, day)
			proxy := startProxy(t, port, behind.Listener.Addr().(*net.TCPAddr).Port, c)

			b := newBrowser(t, publicURL(port), "127.0.0.1", c.roots)
			b.header.Set("Authorization", "Bearer hush-token")
			b.header.Set("Referer", publicURL(port)+"/join/hush-referrer")
			b.header.Set("Hx-Current-Url", publicURL(port)+"/join/hush-page")
			assert.Equal(t, "Bearer hush-token", b.get("/calendar/hush-calendar.ics").body)
			assert.Equal(t, http.StatusBadGateway, b.post("/join/hush-invitation", nil).status)
			b.client.CloseIdleConnections()
			proxy.stop()
			assert.NotContains(t, proxy.printed(), "hush-")
		})
	}
}
