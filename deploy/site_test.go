//go:build peers

package deploy_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// domain is the site's public name. No resolver is asked about it.
const domain = "pastime.test"

func publicURL(port int) string { return fmt.Sprintf("https://%s:%d", domain, port) }

// site is bin/site on a data folder of its own, with private servers.
type site struct {
	*process
	t    *testing.T
	dir  string
	port int    // where it listens
	url  string // where people reach it
	env  []string
}

// startSite serves a new site over plain HTTP, with more settings such as "PASTIME_SIGNUP=open".
func startSite(t *testing.T, settings ...string) *site {
	t.Helper()
	port := freePort(t)
	s := newSite(t, port, "http://"+loopback(port), settings...)
	s.serve()
	return s
}

func newSite(t *testing.T, port int, url string, settings ...string) *site {
	t.Helper()
	s := &site{t: t, dir: t.TempDir(), port: port, url: url}
	s.env = append([]string{
		"PASTIME_DATA_DIR=" + s.dir, "PASTIME_ADDR=" + loopback(port), "PASTIME_URL=" + url, "HTTPS_PROXY=" + tunnel(t),
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "XDG_DATA_HOME=" + os.Getenv("XDG_DATA_HOME"),
	}, settings...)
	return s
}

// serve starts the site, with settings that hold until it stops.
func (s *site) serve(settings ...string) {
	s.t.Helper()
	cmd := exec.Command("../bin/site", "serve")
	cmd.Env = slices.Concat(s.env, settings)
	s.process = start(s.t, cmd)
	s.awaitPrinted("Pastime is running")
}

// run returns what a command printed, and fails the test unless it exits with the code.
func (s *site) run(code int, args ...string) string {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "../bin/site", args...)
	cmd.Env = s.env
	output, _ := cmd.CombinedOutput() // The code says it all.
	require.Equal(s.t, code, cmd.ProcessState.ExitCode(), string(output))
	return string(output)
}

// tunnel returns a proxy that leads to the domain's ports on loopback, and nowhere else.
// With it `site doctor` finds the public address, and no mistake in a test can reach a real authority.
func tunnel(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Hostname() != domain {
			t.Error("the site tried to reach", r.Host)
			w.WriteHeader(http.StatusForbidden)
			return
		}
		far, err := net.Dial("tcp", "127.0.0.1:"+r.URL.Port())
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
